import { IconArrowBackUp, IconArrowForwardUp } from "@tabler/icons-react";
import { t } from "./messages";
import type { Tool } from "./shortcuts";

interface Undoable {
  canUndo: boolean;
  canRedo: boolean;
  undo(): void;
  redo(): void;
}

/** Return the undo and redo tools. `undoFirst` is given while the last action is not in the state's history. */
export function undoTools(state: Undoable, undoFirst?: () => void): [Tool, Tool] {
  return [
    {
      keys: ["Ctrl+Z", "Z"],
      label: t("undo"),
      icon: IconArrowBackUp,
      disabled: !state.canUndo && !undoFirst,
      repeats: true,
      run: undoFirst ?? (() => state.undo()),
    },
    {
      keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Y"],
      label: t("redo"),
      icon: IconArrowForwardUp,
      disabled: !state.canRedo,
      repeats: true,
      run: () => state.redo(),
    },
  ];
}
