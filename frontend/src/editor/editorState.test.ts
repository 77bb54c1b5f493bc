import fc from "fast-check";
import { expect, test } from "vitest";
import { corners } from "../geometry/points";
import { Viewport } from "../photo/viewport";
import { DrawingTool } from "./drawingTool";
import { EditorState } from "./editorState";
import type { Line } from "./line";

const IMAGE = { width: 400, height: 300 };
const box = (x: number, y: number) => corners({ x, y, width: 80, height: 20 });

function context() {
  const state = new EditorState(
    [0, 1].map((row) => ({ points: box(10, 10 + 40 * row), text: "欢迎光临", status: "suggested" })),
    IMAGE,
  );
  const complaints: string[] = [];
  return {
    state,
    complaints,
    drawingTool: new DrawingTool("quad", state, new Viewport(IMAGE), {
      onDrawn() {},
      onReshaped() {},
      onPointed() {},
      reportError: (error) => complaints.push(error),
    }),
  };
}

test("any changes are undone and redone exactly, and stay inside the image", () => {
  const changes: ((state: EditorState, line: Line, amount: number) => unknown)[] = [
    (state, _, amount) => state.add(box(amount, 200)),
    (state, line, amount) => state.setText(line.id, `${line.text}${amount}`),
    (state, line, amount) => state.reshape(line.id, state.translate(line.points, amount, -amount, null)),
    (state, line, amount) => state.choose(line.id, `${amount}`),
    (state, _, amount) => state.addIllegiblePatch(corners({ x: 0, y: 0, width: 200, height: 5 + amount })),
    (state, line) => state.toggleIllegible(line.id),
    (state, line) => state.rotate(line),
    (state, line) => state.split(line),
    (state, line) => state.merge(line),
    (state, line) => state.confirm(line.id),
    (state, line) => state.remove(line.id),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...changes), fc.nat(390)), { maxLength: 25 });
  fc.assert(
    fc.property(steps, (selected) => {
      const { state } = context();
      const before = state.lines;
      for (const [change, amount] of selected) {
        const line = state.lines[amount % state.lines.length];
        if (line) change(state, line, amount);
      }
      const after = state.lines;
      expect(
        after.flatMap((line) => line.points).every(([x, y]) => x >= 0 && x <= 400 && y >= 0 && y <= 300),
      ).toBe(true);
      while (state.canUndo) state.undo();
      expect(state.lines).toEqual(before);
      while (state.canRedo) state.redo();
      expect(state.lines).toEqual(after);
    }),
    { seed: 1 },
  );
});

test("a run of typing is undone in one step", () => {
  const { state } = context();
  for (const text of ["中", "中国"]) state.setText(0, text);
  state.undo();
  expect(state.lines[0]).toMatchObject({ text: "欢迎光临", status: "suggested" });
});

test("confirming a suggestion and editing one leave different statuses", () => {
  const { state } = context();
  state.setText(1, "欢迎");
  state.confirm(0);
  state.confirm(1);
  expect(state.lines.map((line) => line.status)).toEqual(["confirmed", "edited"]);
});

test("a line dragged against the edge stops there and keeps its shape", () => {
  const { state, drawingTool } = context();
  const gesture = drawingTool.press([50, 20]);
  gesture.drag?.([-200, 25]);
  gesture.end([-200, 25], true);
  expect(state.lines[0]?.points).toEqual(box(0, 15));
});

test("four clicks on one spot make no line, and say why", () => {
  const { state, drawingTool, complaints } = context();
  for (let click = 0; click < 4; click++) drawingTool.press([200, 200]).end([200, 200], false);
  expect([state.lines.length, complaints]).toEqual([2, ["noArea"]]);
});

test("a reading fills an untouched line, as part of drawing it", () => {
  const { state } = context();
  const onDrawn = state.add(box(100, 200));
  state.applyRecognition(onDrawn, { points: box(104, 200), text: "招牌" }, { withBox: true });
  expect(state.lines[2]).toMatchObject({ points: box(104, 200), text: "招牌", status: "suggested" });
  state.undo();
  expect(state.lines).toHaveLength(2);
});

test("a reading leaves typed and confirmed text, and a box that has moved since, alone", () => {
  const { state } = context();
  const [confirmed, translate, typed] = [...state.lines, state.add(box(100, 200))] as [Line, Line, Line];
  state.confirm(confirmed.id);
  state.reshape(translate.id, box(50, 100));
  state.setText(typed.id, "中");
  for (const line of [confirmed, translate, typed])
    state.applyRecognition(line, { points: line.points, text: "错" }, { withBox: true });
  expect(state.lines.map(({ text }) => text)).toEqual(["欢迎光临", "欢迎光临", "中"]);
  expect(state.lines[1]?.points).toEqual(box(50, 100));
});

test("a reading that comes after another edit outlasts that edit's undo, and replaces fragments", () => {
  const { state } = context();
  const placeholder = state.add(box(5, 5), { placeholder: true });
  state.setText(1, "改");
  state.applyRecognition(placeholder, { points: box(12, 10), text: "招牌" }, { withBox: true });
  state.undo();
  expect(state.lines.map(({ id, text, placeholder }) => [id, text, placeholder])).toEqual([
    [1, "欢迎光临", false],
    [2, "招牌", false],
  ]);
  state.undo();
  expect(state.lines.map(({ id }) => id)).toEqual([0, 1]);
});

test("a placeholder stays one through a draft, until it is reshaped; moving a suggestion doesn't check it", () => {
  const { state } = context();
  state.add(box(100, 200), { placeholder: true });
  const reopened = new EditorState(state.labels().lines, IMAGE);
  expect(reopened.lines.map(({ placeholder }) => placeholder)).toEqual([false, false, true]);
  for (const id of [0, 2]) reopened.reshape(id, box(120, 100 + id * 50));
  expect(reopened.lines.map(({ placeholder, status }) => [placeholder, status])).toEqual([
    [false, "suggested"],
    [false, "suggested"],
    [false, "edited"],
  ]);
});

test("doubts follow their characters through edits, and go with them", () => {
  const doubts = [1, 3].map((index) => ({ index, alternatives: "口" }));
  const state = new EditorState(
    [{ points: box(0, 0), text: "𠮷野家店", status: "suggested", doubts }],
    IMAGE,
  );
  const places = () => state.lines[0]?.doubts.map(({ index }) => index);
  state.setText(0, "𠮷野新家店");
  expect(places()).toEqual([1, 4]);
  state.setText(0, "𠮷口新家店");
  expect(places()).toEqual([4]);
  state.confirm(0);
  expect(places()).toEqual([]);
});
