import { IconWritingSign } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { defineMessages } from "../i18n/i18n";
import { boxGesture } from "../photo/boxGesture";
import type { Shape } from "../photo/shapes";
import type { Shortcut, Tool } from "../work/shortcuts";
import type { Subject } from "../work/subject";
// Not lazy-loaded: the editor must keep working when the network drops.
import CharacterLookup, { type Drawing } from "./CharacterLookup";

const t = defineMessages({
  lookup: ["Find a character by its shape", "按字形查字"],
  close: ["Close the lookup", "关闭查字"],
  first: ["Insert the first candidate", "插入第一个候选字"],
  numbered: ["Insert that candidate", "插入对应的候选字"],
});

/** The text field that a candidate is inserted into. The lookup closes when `id` changes. */
export interface LookupTarget {
  id: number;
  field(): HTMLInputElement | null;
}

/** The character lookup's tool, shortcuts and overlay. While it is open, a drag on the photo selects a character. */
export function useLookup(subject: Subject, photo: Api["Photo"], target: LookupTarget | undefined) {
  const [drawing, draw] = useState<Drawing | null>(null);
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const candidates = useRef<string[]>([]);
  const open = drawing && target;
  // biome-ignore lint/correctness/useExhaustiveDependencies: runs whenever the target changes
  useEffect(() => draw(null), [target?.id]);

  const pick = (character: string | undefined) => {
    const field = target?.field();
    if (!field || !character) return;
    draw(null);
    field.focus();
    // Only `execCommand` records the insertion in the field's native undo history.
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
      candidates.current = [];
      draw(open || !target ? null : {});
    },
  };
  // The same keys as in an input method.
  const shortcuts: Shortcut[] = [
    { keys: ["Escape"], label: t("close"), inFields: true, run: () => draw(null) },
    { keys: ["Enter"], label: t("first"), inFields: true, run: () => pick(candidates.current[0]) },
    {
      keys: [..."123456789"],
      label: t("numbered"),
      inFields: true,
      run: ({ code }) => pick(candidates.current[Number(code.at(-1)) - 1]),
    },
  ];
  const shape: Shape = {
    points: dragged ?? drawing?.box ?? null,
    text: "",
    appearance: "drawing",
    rough: true,
  };
  return {
    tool,
    /** These take precedence over the editor's shortcuts. */
    shortcuts: open ? shortcuts : [],
    overlay: open && {
      shape,
      press: boxGesture(photo, setDragged, (box) => {
        setDragged(null);
        draw({ box });
      }),
      panel: <CharacterLookup {...{ subject, drawing, draw, pick, candidates }} close={() => draw(null)} />,
    },
  };
}
