import { IconWritingSign } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { words } from "../language/words";
import { boxing } from "../photo/boxing";
import type { Mark } from "../photo/marks";
import type { Shortcut, Tool } from "../work/keys";
// Not on demand: an editor must have all of its parts when the network goes.
import Lookup, { type Drawing } from "./Lookup";

const t = words({
  lookup: ["Find a character by its shape", "按字形查字"],
  close: ["Close the lookup", "关闭查字"],
  first: ["Insert the first candidate", "插入第一个候选字"],
  numbered: ["Insert that candidate", "插入对应的候选字"],
});

/** The field that a candidate goes into. The lookup closes when that becomes another. */
export interface Target {
  id: number;
  field(): HTMLInputElement | null;
}

/** While the lookup is open, a drag on the photo boxes a character. A candidate goes in at the caret. */
export function useLookup({ lease, photo }: Api["Assignment"], target: Target | undefined) {
  const [drawing, draw] = useState<Drawing | null>(null);
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const offered = useRef<string[]>([]);
  const open = drawing && target;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is the change that matters
  useEffect(() => draw(null), [target?.id]);

  const pick = (character: string | undefined) => {
    const field = target?.field();
    if (!field || !character) return;
    draw(null);
    field.focus();
    // Only this way does the field's own undo know of it.
    document.execCommand("insertText", false, character);
  };
  const tool: Tool = {
    keys: ["A"],
    label: t("lookup"),
    icon: IconWritingSign,
    pressed: !!open,
    disabled: !target,
    run: () => {
      const field = target?.field();
      if (field && field !== document.activeElement) field.selectionStart = field.value.length;
      offered.current = [];
      draw(open || !target ? null : {});
    },
  };
  // As in an input method.
  const shortcuts: Shortcut[] = [
    { keys: ["Escape"], label: t("close"), inFields: true, run: () => draw(null) },
    { keys: ["Enter"], label: t("first"), inFields: true, run: () => pick(offered.current[0]) },
    {
      keys: [..."123456789"],
      label: t("numbered"),
      inFields: true,
      run: ({ code }) => pick(offered.current[Number(code.at(-1)) - 1]),
    },
  ];
  const mark: Mark = { points: dragged ?? drawing?.box ?? null, text: "", look: "drawing", rough: true };
  return {
    tool,
    /** These go before the editor's own. */
    shortcuts: open ? shortcuts : [],
    overlay: open && {
      mark,
      press: boxing(photo, setDragged, (box) => {
        setDragged(null);
        draw({ box });
      }),
      panel: <Lookup {...{ lease, drawing, draw, pick, offered }} close={() => draw(null)} />,
    },
  };
}
