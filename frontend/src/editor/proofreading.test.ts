import { expect, test } from "vitest";
import type { Api } from "../api/client";
import { corners, type Point } from "../geometry/points";
import { Viewport } from "../photo/viewport";
import { difference, listChoices } from "./choices";
import { DrawingTool } from "./drawingTool";
import { EditorState } from "./editorState";
import { appearanceOf, type Line } from "./line";

const IMAGE = { width: 400, height: 300 };
const box = (row: number) => corners({ x: 10, y: 10 + 30 * row, width: 80, height: 20 });
const SURE = { score: 0.99 };
const UNSURE = { score: 0.6 };
const MISREAD = { text: "欢近光临", alternatives: ["欢迎光临", "欢迎光顾"] };
const FAINT = { text: "", illegible: true, score: 0, alternatives: ["小字"] };

function opened(...lines: Partial<Api["Line"]>[]): EditorState {
  return new EditorState(
    lines.map((line, row) => ({ points: box(row), text: "招牌", status: "suggested", ...line })),
    IMAGE,
  );
}

const first = (state: EditorState) => state.lines[0] as Line;
const reopened = (state: EditorState) => new EditorState(state.labels().lines, IMAGE);

/** Press Enter or Shift+Enter so many times, and return the ids of the lines that were selected. */
function walk(state: EditorState, steps: number, by: 1 | -1 = 1): (number | null)[] {
  return Array.from({ length: steps }, () => {
    if (state.selected && by > 0) state.confirm(state.selected.id);
    state.selectAdjacent(by);
    return state.selectedId;
  });
}

test("whole readings come first, then swaps in text order, without repeats and six at most", () => {
  const doubts = [
    { index: 1, alternatives: "末木本" },
    { index: 2, alternatives: "庄座床" },
  ];
  const state = opened({
    text: "𠮷未店",
    alternatives: ["吉未店", "𠮷未店", "", "𠮷末店", "吉未店"],
    doubts,
  });
  expect(listChoices(first(state)).map(({ text }) => text)).toEqual([
    "吉未店",
    "𠮷末店",
    "𠮷木店",
    "𠮷本店",
    "𠮷未庄",
    "𠮷未座",
  ]);
});

test.each([
  ["欢近光临", "欢迎光临", ["欢", "迎", "光临"]],
  ["OPEN 24 H0URS A DAY", "OPEN 24 HOURS A DAY", ["OPEN 24 H", "O", "URS A DAY"]],
  ["店店", "店", ["店", "", ""]],
  ["", "𠮷野", ["", "𠮷野", ""]],
])("the difference between %s and %s is found", (text, reading, parts) => {
  expect(difference(text, reading)).toEqual(parts);
});

test("a choice is an undo step of its own, and the readings keep their keys until the line is confirmed", () => {
  const state = opened(MISREAD);
  state.setText(0, "欢近光临！");
  state.choose(0, "欢迎光顾");
  expect(first(state)).toMatchObject({ ...MISREAD, text: "欢迎光顾", status: "edited" });
  state.confirm(0);
  expect(listChoices(first(state))).toEqual([]);
  state.undo();
  state.undo();
  expect(first(state)).toMatchObject({ ...MISREAD, text: "欢近光临！" });
});

test("splitting and merging drop the readings of the whole line", () => {
  const state = opened(MISREAD);
  state.split(first(state));
  expect(state.lines.map((line) => line.alternatives)).toEqual([[], []]);
  const pair = opened(MISREAD, { ...MISREAD, points: corners({ x: 92, y: 10, width: 80, height: 20 }) });
  pair.merge(first(pair));
  expect(pair.lines.map((line) => line.alternatives)).toEqual([[]]);
});

test("a drawn box gets the readings of the model's answer", () => {
  const state = opened();
  state.applyRecognition(state.add(box(0)), { points: box(0), ...MISREAD }, { withBox: false });
  expect(first(state)).toMatchObject(MISREAD);
});

test("a draft keeps what makes a line doubtful, and a score of 0 makes no suggestion a placeholder", () => {
  const state = opened(MISREAD, UNSURE, FAINT, SURE);
  expect(reopened(state).lines).toEqual(state.lines);
  expect(state.lines.map(appearanceOf)).toEqual(["doubtful", "doubtful", "suggestedIllegible", "suggested"]);
  state.confirm(2);
  expect(appearanceOf(state.lines[2] as Line)).toBe("illegible");
  expect([...state.lines, ...reopened(state).lines].some((line) => line.placeholder)).toBe(false);
});

test.each(["choose", "setText"] as const)(
  "%s makes a line that was offered as illegible legible",
  (change) => {
    const state = opened(FAINT);
    state[change](0, "小字");
    expect(state.labels().lines).toMatchObject([{ text: "小字", illegible: false, status: "edited" }]);
  },
);

test("Enter visits the doubtful lines and then the others, and Shift+Enter retraces that", () => {
  const doubted = { doubts: [{ index: 0, alternatives: "召" }] };
  const state = opened(SURE, MISREAD, SURE, FAINT, UNSURE, doubted, SURE);
  expect(walk(state, 8)).toEqual([1, 3, 4, 5, 0, 2, 6, null]);
  expect(walk(state, 8, -1)).toEqual([6, 2, 0, 5, 4, 3, 1, null]);
});

test("from a clicked line, Enter loses no doubtful one; after a new line it stops", () => {
  const state = opened(UNSURE, SURE, UNSURE, SURE);
  state.select(1);
  expect(walk(state, 3)).toEqual([2, 0, 3]);
  const drawing = opened(UNSURE);
  drawing.add(box(1));
  expect(walk(drawing, 1)).toEqual([null]);
});

test("unchecked lines that were never in view hold up a submit", () => {
  const state = opened(UNSURE, SURE, SURE, UNSURE, SURE);
  const toShow = () => state.seen.stillToShow(state.lines).map(({ id }) => id);
  state.seen.add(state.lines.slice(0, 2));
  expect(toShow()).toEqual([2, 3, 4]);
  walk(state, 3);
  expect(toShow()).toEqual([2, 4]);
  state.seen.add(state.lines);
  expect(toShow()).toEqual([]);
});

test("a patch replaces only the untouched suggestions inside it, asks no model, and is one undo step", () => {
  const across = { points: corners({ x: 10, y: 160, width: 300, height: 20 }) };
  const state = opened(SURE, FAINT, SURE, SURE, { status: "matched" }, across, SURE, SURE);
  state.confirm(2);
  state.reshape(3, box(3));
  const before = state.lines;
  const unexpected = () => expect.unreachable();
  const listener = { onDrawn: unexpected, onReshaped: unexpected, onPointed: unexpected };
  const tool = new DrawingTool("patch", state, new Viewport(IMAGE), { ...listener, reportError: unexpected });
  const [onLine, end]: [Point, Point] = [
    [12, 12],
    [120, 215],
  ];
  tool.press(onLine).end(end, true);
  expect(state.lines.map(({ id }) => id)).toEqual([2, 3, 4, 5, 7, 8]);
  expect(state.selected).toMatchObject({ illegible: true, text: "", status: "edited" });
  state.undo();
  expect(state.lines).toBe(before);
  tool.press(onLine).end(onLine, false);
  expect([state.lines, state.selectedId]).toEqual([before, 0]);
});

test("after a reload, a patch still keeps the lines that were moved, split or drawn", () => {
  const state = opened(SURE, SURE, SURE);
  state.reshape(0, box(0));
  state.split(state.lines[1] as Line);
  state.applyRecognition(state.add(box(3)), { points: box(3), text: "招牌", ...SURE }, { withBox: false });
  const again = reopened(state);
  again.addIllegiblePatch(corners({ x: 0, y: 0, ...IMAGE }));
  expect(again.lines.map(({ id }) => id)).toEqual([0, 1, 2, 4, 5]);
});
