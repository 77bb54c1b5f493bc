import fc from "fast-check";
import { expect, test } from "vitest";
import { corners } from "../geometry/points";
import { Viewport } from "../photo/viewport";
import type { Line } from "./line";
import { Pen } from "./pen";
import { Sheet } from "./sheet";

const IMAGE = { width: 400, height: 300 };
const box = (x: number, y: number) => corners({ x, y, width: 80, height: 20 });

function desk() {
  const sheet = new Sheet(
    [0, 1].map((row) => ({ points: box(10, 10 + 40 * row), text: "欢迎光临", status: "suggested" })),
    IMAGE,
  );
  const complaints: string[] = [];
  return {
    sheet,
    complaints,
    pen: new Pen("quad", sheet, new Viewport(IMAGE), {
      drawn() {},
      reshaped() {},
      pointed() {},
      complain: (complaint) => complaints.push(complaint),
    }),
  };
}

test("any changes are undone and redone exactly, and stay inside the image", () => {
  const changes: ((sheet: Sheet, line: Line, amount: number) => unknown)[] = [
    (sheet, _, amount) => sheet.add(box(amount, 200)),
    (sheet, line, amount) => sheet.type(line.id, `${line.text}${amount}`),
    (sheet, line, amount) => sheet.reshape(line.id, sheet.moved(line.points, amount, -amount, null)),
    (sheet, line) => sheet.toggleIllegible(line.id),
    (sheet, line) => sheet.turn(line),
    (sheet, line) => sheet.split(line),
    (sheet, line) => sheet.merge(line),
    (sheet, line) => sheet.confirm(line.id),
    (sheet, line) => sheet.remove(line.id),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...changes), fc.nat(390)), { maxLength: 25 });
  fc.assert(
    fc.property(steps, (chosen) => {
      const { sheet } = desk();
      const before = sheet.lines;
      for (const [change, amount] of chosen) {
        const line = sheet.lines[amount % sheet.lines.length];
        if (line) change(sheet, line, amount);
      }
      const after = sheet.lines;
      expect(
        after.flatMap((line) => line.points).every(([x, y]) => x >= 0 && x <= 400 && y >= 0 && y <= 300),
      ).toBe(true);
      while (sheet.canUndo) sheet.undo();
      expect(sheet.lines).toEqual(before);
      while (sheet.canRedo) sheet.redo();
      expect(sheet.lines).toEqual(after);
    }),
    { seed: 1 },
  );
});

test("a run of typing is undone in one step", () => {
  const { sheet } = desk();
  for (const text of ["中", "中国"]) sheet.type(0, text);
  sheet.undo();
  expect(sheet.lines[0]).toMatchObject({ text: "欢迎光临", status: "suggested" });
});

test("confirming a suggestion and editing one leave different marks", () => {
  const { sheet } = desk();
  sheet.type(1, "欢迎");
  sheet.confirm(0);
  sheet.confirm(1);
  expect(sheet.lines.map((line) => line.status)).toEqual(["confirmed", "edited"]);
});

test("a line dragged against the edge stops there and keeps its shape", () => {
  const { sheet, pen } = desk();
  const gesture = pen.press([50, 20]);
  gesture.drag?.([-200, 25]);
  gesture.end([-200, 25], true);
  expect(sheet.lines[0]?.points).toEqual(box(0, 15));
});

test("four clicks on one spot make no line, and say why", () => {
  const { sheet, pen, complaints } = desk();
  for (let click = 0; click < 4; click++) pen.press([200, 200]).end([200, 200], false);
  expect([sheet.lines.length, complaints]).toEqual([2, ["noArea"]]);
});

test("a reading fills an untouched line, as part of drawing it", () => {
  const { sheet } = desk();
  const drawn = sheet.add(box(100, 200));
  sheet.takeReading(drawn, { points: box(104, 200), text: "招牌" }, { withBox: true });
  expect(sheet.lines[2]).toMatchObject({ points: box(104, 200), text: "招牌", status: "suggested" });
  sheet.undo();
  expect(sheet.lines).toHaveLength(2);
});

test("a reading leaves typed and confirmed text, and a box that has moved since, alone", () => {
  const { sheet } = desk();
  const [confirmed, moved, typed] = [...sheet.lines, sheet.add(box(100, 200))] as [Line, Line, Line];
  sheet.confirm(confirmed.id);
  sheet.reshape(moved.id, box(50, 100));
  sheet.type(typed.id, "中");
  for (const line of [confirmed, moved, typed])
    sheet.takeReading(line, { points: line.points, text: "错" }, { withBox: true });
  expect(sheet.lines.map(({ text }) => text)).toEqual(["欢迎光临", "欢迎光临", "中"]);
  expect(sheet.lines[1]?.points).toEqual(box(50, 100));
});

test("a reading that comes after another edit outlasts that edit's undo, and replaces fragments", () => {
  const { sheet } = desk();
  const guess = sheet.add(box(5, 5), { guess: true });
  sheet.type(1, "改");
  sheet.takeReading(guess, { points: box(12, 10), text: "招牌" }, { withBox: true });
  sheet.undo();
  expect(sheet.lines.map(({ id, text, guess }) => [id, text, guess])).toEqual([
    [1, "欢迎光临", false],
    [2, "招牌", false],
  ]);
  sheet.undo();
  expect(sheet.lines.map(({ id }) => id)).toEqual([0, 1]);
});

test("a guess stays one through a draft, until it is reshaped; moving a suggestion doesn't check it", () => {
  const { sheet } = desk();
  sheet.add(box(100, 200), { guess: true });
  const reopened = new Sheet(sheet.labels(), IMAGE);
  expect(reopened.lines.map(({ guess }) => guess)).toEqual([false, false, true]);
  for (const id of [0, 2]) reopened.reshape(id, box(120, 100 + id * 50));
  expect(reopened.lines.map(({ guess, status }) => [guess, status])).toEqual([
    [false, "suggested"],
    [false, "suggested"],
    [false, "edited"],
  ]);
});

test("doubts follow their characters through edits, and go with them", () => {
  const doubts = [1, 3].map((index) => ({ index, alternatives: "口" }));
  const sheet = new Sheet([{ points: box(0, 0), text: "𠮷野家店", status: "suggested", doubts }], IMAGE);
  const places = () => sheet.lines[0]?.doubts.map(({ index }) => index);
  sheet.type(0, "𠮷野新家店");
  expect(places()).toEqual([1, 4]);
  sheet.type(0, "𠮷口新家店");
  expect(places()).toEqual([4]);
  sheet.confirm(0);
  expect(places()).toEqual([]);
});
