import { IconWritingSign } from "@tabler/icons-react";
import { lazy, Suspense, useRef, useState } from "react";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { words } from "../language/words";
import { boxing } from "../photo/boxing";
import type { Mark } from "../photo/marks";
import { isField, type Shortcut } from "../work/keys";
import type { Tool } from "../work/Stage";
import type { Drawing } from "./Lookup";

const Lookup = lazy(() => import("./Lookup"));

const t = words({
  lookup: ["Find a character by its shape", "按字形查字"],
  close: ["Close the lookup", "关闭查字"],
});

/** The text that a candidate goes into. */
export interface Target {
  text: string;
  set(text: string): void;
}

/** While the lookup is open, a drag on the photo boxes a character. A candidate goes in at the caret. */
export function useLookup({ lease, photo }: Api["Assignment"], target: Target | undefined) {
  const [drawing, draw] = useState<Drawing | null>(null);
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const field = useRef<HTMLInputElement | null>(null);
  const open = drawing && target;

  const pick = (character: string) => {
    if (!target) return;
    const input = [document.activeElement, field.current].find(
      (one) => isField(one) && one.value === target.text,
    ) as HTMLInputElement | undefined;
    const [from, to] = [
      input?.selectionStart ?? target.text.length,
      input?.selectionEnd ?? target.text.length,
    ];
    target.set(target.text.slice(0, from) + character + target.text.slice(to));
    draw(null);
    // Once the field has its new text, and has put the caret at the end of that.
    requestAnimationFrame(() => input?.setSelectionRange(from + character.length, from + character.length));
  };
  const tool: Tool = {
    keys: ["A"],
    label: t("lookup"),
    icon: IconWritingSign,
    pressed: !!open,
    disabled: !target,
    run: () => {
      field.current = isField(document.activeElement) ? document.activeElement : null;
      draw(open || !target ? null : {});
    },
  };
  const closing: Shortcut = { keys: ["Escape"], label: t("close"), inFields: true, run: () => draw(null) };
  const mark: Mark = { points: dragged ?? drawing?.box ?? null, text: "", look: "drawing", rough: true };
  return {
    tool,
    /** These go before the editor's own. */
    shortcuts: open ? [closing] : [],
    overlay: open && {
      mark,
      press: boxing(photo, setDragged, (box) => {
        setDragged(null);
        draw({ box });
      }),
      panel: (
        <Suspense>
          <Lookup {...{ lease, drawing, draw, pick }} close={() => draw(null)} />
        </Suspense>
      ),
    },
  };
}
