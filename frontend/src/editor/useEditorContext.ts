import { useEffect, useState } from "react";
import { useObservable } from "../shell/observable";
import { blurFocusedElement } from "../work/shortcuts";
import type { EditorProps } from "../work/task";
import { useViewTools } from "../work/useViewTools";
import { useWarmUp } from "../work/useWarmUp";
import type { EditorContext } from "./commands";
import { DrawingTool, type Mode } from "./drawingTool";
import { EditorState } from "./editorState";
import type { MessageKey } from "./messages";
import { ModelAssistant } from "./modelAssistant";

const MODE_STORAGE_KEY = "streetscribe:pen";

/** Create the editor's state, drawing tool and model assistant for one task, and save changes to its draft. */
export function useEditorContext({ subject, photo, draft }: EditorProps) {
  const [warning, warn] = useState<MessageKey | null>(null);
  const { lines = [], photo_fields, suggestion } = draft.currentLabels;
  const state = useObservable(useState(() => new EditorState(lines, photo, photo_fields))[0]);
  const view = useViewTools(photo, state.lines);
  const { viewport } = view;
  const [context] = useState((): EditorContext => {
    const assistant = new ModelAssistant(subject, state, warn);
    const drawingTool = new DrawingTool(
      (localStorage.getItem(MODE_STORAGE_KEY) ?? "quad") as Mode,
      state,
      viewport,
      {
        onDrawn: (line) => assistant.read(line, { mayRotate: true }),
        onReshaped: (line) => assistant.read(line, { mayRotate: false }),
        onPointed: (line, stroke) => assistant.find(line, stroke),
        reportError: warn,
      },
    );
    return { state, drawingTool, assistant, viewport, warn };
  });
  useObservable(context.assistant);
  const { mode } = useObservable(context.drawingTool);

  useWarmUp(() => context.assistant.warmUp());
  useEffect(() => {
    // The next photo must not open with a tool whose first drag deletes suggestions.
    if (mode !== "patch") localStorage.setItem(MODE_STORAGE_KEY, mode);
  }, [mode]);
  useEffect(() => {
    let { lines, photoFields, selectedId } = state;
    return state.subscribe(() => {
      if (context.drawingTool.dragging) return;
      const edited = !state.suggesting && (lines !== state.lines || photoFields !== state.photoFields);
      if (edited) draft.update({ ...state.labels(), suggestion });
      if (edited || selectedId !== state.selectedId) warn(null);
      if (!state.selected && !document.activeElement?.closest(".fields-bar")) blurFocusedElement();
      ({ lines, photoFields, selectedId } = state);
    });
  }, [context, state, draft, suggestion]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: scroll when the user moves to a line, not on every edit
  useEffect(() => state.selected && viewport.reveal(state.selected.points), [state.focusRequest]);
  return { context, view, warning, suggestion };
}
