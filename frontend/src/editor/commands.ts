/** The editor's key map. Those with an icon are also buttons. */

import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowsJoin,
  IconFocus2,
  IconRotate,
  IconScissors,
  IconVector,
  IconVectorSpline,
  IconWand,
  type TablerIcon,
} from "@tabler/icons-react";
import { flawOf } from "../geometry/drawing";
import { signedArea } from "../geometry/points";
import type { Viewport } from "../photo/viewport";
import type { Tool } from "../work/keys";
import { isField, leaveField, type Shortcut } from "../work/keys";
import type { Assistant } from "./assistant";
import { choicesOf, MAX_CHOICES, withChoice } from "./doubts";
import { type Line, lacksText } from "./line";
import type { Mode, Pen } from "./pen";
import type { Sheet } from "./sheet";
import { t, type Word } from "./words";

export interface Desk {
  sheet: Sheet;
  pen: Pen;
  assistant: Assistant;
  viewport: Viewport;
  warn(word: Word | null): void;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;

/** `undoBlur` is given while a blur is the last thing that was done. */
export function toolsOf({ sheet, pen, viewport, warn }: Desk, undoBlur?: () => void): Tool[][] {
  const mode = (name: Mode, key: string, icon: TablerIcon): Tool => ({
    keys: [key],
    label: t(name),
    icon,
    pressed: pen.mode === name,
    run: () => pen.use(name),
  });
  const onLine = (key: string, label: Word, icon: TablerIcon, run: (line: Line) => void): Tool => ({
    keys: [key],
    label: t(label),
    icon,
    disabled: !sheet.chosen,
    run: () => sheet.chosen && run(sheet.chosen),
  });
  const caret = () =>
    isField(document.activeElement) ? (document.activeElement.selectionStart ?? undefined) : undefined;
  return [
    [mode("quad", "Q", IconVector), mode("curve", "C", IconVectorSpline), mode("point", "M", IconWand)],
    [
      onLine("R", "turn", IconRotate, (line) => sheet.turn(line)),
      onLine("S", "split", IconScissors, (line) => sheet.split(line, caret())),
      onLine("J", "merge", IconArrowsJoin, (line) => sheet.merge(line) || warn("noNeighbour")),
      onLine("L", "zoomToLine", IconFocus2, (line) => viewport.zoomTo(line.points)),
    ],
    [
      {
        keys: ["Ctrl+Z", "Z"],
        label: t("undo"),
        icon: IconArrowBackUp,
        disabled: !sheet.canUndo && !pen.clicks.length && !undoBlur,
        repeats: true,
        run: () => (pen.clicks.length ? pen.dropLastClick() : undoBlur ? undoBlur() : sheet.undo()),
      },
      {
        keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Y"],
        label: t("redo"),
        icon: IconArrowForwardUp,
        disabled: !sheet.canRedo,
        repeats: true,
        run: () => sheet.redo(),
      },
    ],
  ];
}

export function shortcutsOf(desk: Desk): Shortcut[] {
  const { sheet, pen } = desk;
  const arrows = Object.keys(ARROWS);
  return [
    { keys: ["Enter"], label: t("next"), inFields: true, run: () => enter(desk) },
    { keys: ["Shift+Enter"], label: t("previous"), inFields: true, run: () => sheet.step(-1) },
    {
      keys: ["Escape"],
      label: t("escape"),
      inFields: true,
      run: ({ target }) =>
        pen.clicks.length ? pen.abandon() : isField(target) ? leaveField() : sheet.choose(null),
    },
    {
      keys: Array.from({ length: MAX_CHOICES }, (_, place) => `${place + 1}`),
      label: t("alternative"),
      run: ({ code }) => {
        const line = sheet.chosen;
        const choice = line && choicesOf(line.doubts)[Number(code.at(-1)) - 1];
        if (choice) sheet.type(line.id, withChoice(line.text, choice));
      },
    },
    { keys: ["I"], label: t("illegible"), run: () => sheet.chosen && sheet.toggleIllegible(sheet.chosen.id) },
    {
      keys: ["X", "Delete", "Backspace"],
      label: t("remove"),
      run: () => (pen.clicks.length ? pen.dropLastClick() : removeAndGoOn(sheet)),
    },
    { keys: arrows, withShift: true, label: t("nudge"), repeats: true, run: (event) => nudge(desk, event) },
  ];
}

function enter({ sheet, pen, assistant, warn }: Desk): void {
  const line = sheet.chosen;
  if (pen.clicks.length) pen.close();
  else if (line && lacksText(line)) {
    warn(line.guess && assistant.isReading(line) ? "reading" : "needsText");
    sheet.choose(line.id, { focus: true });
  } else {
    if (line) sheet.confirm(line.id);
    sheet.step(1);
  }
}

/** In the middle of proofreading, deleting a line goes on to the next. */
function removeAndGoOn(sheet: Sheet): void {
  const line = sheet.chosen;
  if (!line) return;
  if (isField(document.activeElement)) sheet.step(1);
  sheet.remove(line.id);
}

function nudge({ sheet, viewport }: Desk, event: KeyboardEvent): void {
  const [dx, dy] = ARROWS[event.key as keyof typeof ARROWS];
  const pixels = event.shiftKey ? 10 : 1;
  const line = sheet.chosen;
  if (!line) {
    viewport.pan(-dx * 40, -dy * 40);
    return;
  }
  // A screen pixel, but never so little that it would be rounded away.
  const step = pixels * Math.max(1 / viewport.scale, 0.1);
  const points = sheet.moved(line.points, dx * step, dy * step, sheet.corner);
  if (!flawOf(points) && signedArea(points) > 0) sheet.reshape(line.id, points);
}
