/** The full editor's keyboard shortcuts and toolbar buttons. */

import {
  IconArrowsJoin,
  IconFocus2,
  IconRotate,
  IconScissors,
  IconTexture,
  IconVector,
  IconVectorSpline,
  IconWand,
  type TablerIcon,
} from "@tabler/icons-react";
import { polygonError } from "../geometry/drawing";
import { signedArea } from "../geometry/points";
import type { Viewport } from "../photo/viewport";
import type { Tool } from "../work/shortcuts";
import { blurFocusedElement, isTextField, type Shortcut } from "../work/shortcuts";
import { undoTools } from "../work/undoTools";
import { listChoices, MAX_CHOICES } from "./choices";
import type { DrawingTool, Mode } from "./drawingTool";
import type { EditorState } from "./editorState";
import { type Line, lacksText } from "./line";
import { type MessageKey, t } from "./messages";
import type { ModelAssistant } from "./modelAssistant";

export interface EditorContext {
  state: EditorState;
  drawingTool: DrawingTool;
  assistant: ModelAssistant;
  viewport: Viewport;
  warn(word: MessageKey | null): void;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;

/** Return the toolbar's groups of tools. `undoBlur` is given while the last action was a blur. */
export function editorTools(
  { state, drawingTool, viewport, warn }: EditorContext,
  undoBlur?: () => void,
): Tool[][] {
  const mode = (name: Mode, key: string, icon: TablerIcon): Tool => ({
    keys: [key],
    label: t(name),
    icon,
    pressed: drawingTool.mode === name,
    run: () => drawingTool.setMode(name),
  });
  const onLine = (key: string, label: MessageKey, icon: TablerIcon, run: (line: Line) => void): Tool => ({
    keys: [key],
    label: t(label),
    icon,
    disabled: !state.selected,
    run: () => state.selected && run(state.selected),
  });
  const caret = () =>
    isTextField(document.activeElement) ? (document.activeElement.selectionStart ?? undefined) : undefined;
  return [
    [
      mode("quad", "Q", IconVector),
      mode("curve", "C", IconVectorSpline),
      mode("point", "M", IconWand),
      mode("patch", "T", IconTexture),
    ],
    [
      onLine("R", "turn", IconRotate, (line) => state.rotate(line)),
      onLine("S", "split", IconScissors, (line) => state.split(line, caret())),
      onLine("J", "merge", IconArrowsJoin, (line) => state.merge(line) || warn("noNeighbour")),
      onLine("L", "zoomToLine", IconFocus2, (line) => viewport.zoomTo(line.points)),
    ],
    undoTools(state, drawingTool.clicks.length ? () => drawingTool.dropLastClick() : undoBlur),
  ];
}

export function editorShortcuts(context: EditorContext): Shortcut[] {
  const { state, drawingTool } = context;
  const arrows = Object.keys(ARROWS);
  return [
    { keys: ["Enter"], label: t("next"), inFields: true, run: () => confirmAndSelectNext(context) },
    { keys: ["Shift+Enter"], label: t("previous"), inFields: true, run: () => state.selectAdjacent(-1) },
    {
      keys: ["Escape"],
      label: t("escape"),
      inFields: true,
      run: ({ target }) =>
        drawingTool.clicks.length
          ? drawingTool.cancelDrawing()
          : isTextField(target)
            ? blurFocusedElement()
            : state.select(null),
    },
    {
      keys: Array.from({ length: MAX_CHOICES }, (_, place) => `${place + 1}`),
      label: t("alternative"),
      run: ({ code }) => {
        const line = state.selected;
        const choice = line && listChoices(line)[Number(code.at(-1)) - 1];
        if (choice) state.choose(line.id, choice.text);
      },
    },
    {
      keys: ["I"],
      label: t("illegible"),
      run: () => state.selected && state.toggleIllegible(state.selected.id),
    },
    {
      keys: ["X", "Delete", "Backspace"],
      label: t("remove"),
      run: () => (drawingTool.clicks.length ? drawingTool.dropLastClick() : removeAndSelectNext(state)),
    },
    {
      keys: arrows,
      withShift: true,
      label: t("nudge"),
      repeats: true,
      run: (event) => nudge(context, event),
    },
  ];
}

function confirmAndSelectNext({ state, drawingTool, assistant, warn }: EditorContext): void {
  const line = state.selected;
  if (drawingTool.clicks.length) drawingTool.finishCurve();
  else if (line && lacksText(line)) {
    warn(line.placeholder && assistant.isRecognising(line) ? "reading" : "needsText");
    state.select(line.id, { focus: true });
  } else {
    if (line) state.confirm(line.id);
    state.selectAdjacent(1);
  }
}

/** Delete the selected line and, if a text field has the focus, continue with the next line. */
function removeAndSelectNext(state: EditorState): void {
  const line = state.selected;
  if (!line) return;
  if (isTextField(document.activeElement)) state.selectAdjacent(1);
  state.remove(line.id);
}

function nudge({ state, viewport }: EditorContext, event: KeyboardEvent): void {
  const [dx, dy] = ARROWS[event.key as keyof typeof ARROWS];
  const pixels = event.shiftKey ? 10 : 1;
  const line = state.selected;
  if (!line) {
    viewport.pan(-dx * 40, -dy * 40);
    return;
  }
  // One screen pixel, but at least 0.1 image pixels so that rounding doesn't cancel the move.
  const step = pixels * Math.max(1 / viewport.scale, 0.1);
  const points = state.translate(line.points, dx * step, dy * step, state.corner);
  if (!polygonError(points) && signedArea(points) > 0) state.reshape(line.id, points);
}
