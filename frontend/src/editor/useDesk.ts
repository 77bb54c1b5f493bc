import { useEffect, useState } from "react";
import { useWatched } from "../shell/observable";
import { leaveField } from "../work/keys";
import type { EditorProps } from "../work/task";
import { useView } from "../work/view";
import { Assistant } from "./assistant";
import type { Desk } from "./commands";
import { type Mode, Pen } from "./pen";
import { Sheet } from "./sheet";
import type { Word } from "./words";

/** The photo is shown first; nobody draws a box sooner than this. */
const PREPARE_AFTER_MS = 300;
const STORED_MODE = "streetscribe:pen";

/** The editor's parts for one task, joined to each other and to its draft. */
export function useDesk({ assignment, photo, draft }: EditorProps) {
  const [warning, warn] = useState<Word | null>(null);
  const { lines = [], suggestion } = draft.opening;
  const sheet = useWatched(useState(() => new Sheet(lines, photo))[0]);
  const view = useView(photo, sheet.lines);
  const { viewport } = view;
  const [desk] = useState((): Desk => {
    const assistant = new Assistant(assignment.lease, sheet, warn);
    const pen = new Pen((localStorage.getItem(STORED_MODE) ?? "quad") as Mode, sheet, viewport, {
      drawn: (line) => assistant.read(line, { mayTurn: true }),
      reshaped: (line) => assistant.read(line, { mayTurn: false }),
      pointed: (line, stroke) => assistant.find(line, stroke),
      complain: warn,
    });
    return { sheet, pen, assistant, viewport, warn };
  });
  useWatched(desk.assistant);
  const { mode } = useWatched(desk.pen);

  useEffect(() => {
    const timer = setTimeout(() => desk.assistant.prepare(), PREPARE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [desk]);
  useEffect(() => localStorage.setItem(STORED_MODE, mode), [mode]);
  useEffect(() => {
    let { lines, chosenId } = sheet;
    return sheet.subscribe(() => {
      if (desk.pen.dragging) return;
      if (lines !== sheet.lines) draft.update({ lines: sheet.labels(), suggestion });
      if (lines !== sheet.lines || chosenId !== sheet.chosenId) warn(null);
      if (!sheet.chosen) leaveField();
      ({ lines, chosenId } = sheet);
    });
  }, [desk, sheet, draft, suggestion]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only when a line is walked to, not as it is edited
  useEffect(() => sheet.chosen && viewport.reveal(sheet.chosen.points), [sheet.focusRequest]);
  return { desk, view, warning, suggestion };
}
