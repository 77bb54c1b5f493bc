import { expect, test } from "vitest";
import { diffLabels, mergeLabels, sameLabels } from "./draftMerge";

function line(text: string, x = 0) {
  return {
    text,
    points: [
      [x, 0],
      [x + 9, 0],
      [x + 9, 9],
    ],
  };
}

test("what the server normalises makes no difference, and a person's change does", () => {
  const mine = { lines: [line("一 ", 0.1)] };
  expect(sameLabels(mine, { lines: [{ ...line("一"), illegible: false, status: "edited" }] })).toBe(true);
  for (const changed of [line("二"), line("一", 3), { ...line("一"), illegible: true }])
    expect(sameLabels(mine, { lines: [changed] })).toBe(false);
  expect(sameLabels({ boxes: [{ right: true }] }, { boxes: [{ right: false }] })).toBe(false);
});

test("two versions are told apart and joined line by line", () => {
  const [a, b] = [{ lines: [line("一"), line("二")], suggestion: "s" }, { lines: [line("三"), line("一")] }];
  expect(diffLabels(a, b)).toEqual({ own: { lines: [line("二")] }, shared: { lines: [line("一")] } });
  expect(mergeLabels(a, b)).toEqual({ lines: [line("一"), line("二"), line("三")], suggestion: "s" });
  expect(mergeLabels({ boxes: [{ right: true }] }, { boxes: [{ right: false }] })).toBeNull();
});

test("joining takes an edit in place of the untouched line, and keeps two edits of one line", () => {
  const untouched = (x: number) => ({ ...line("预填", x), status: "suggested" as const });
  const edited = (text: string, x: number) => ({ ...line(text, x), status: "edited" as const });
  const a = { lines: [edited("甲", 0), untouched(20), edited("丙", 40)] };
  const b = { lines: [untouched(0), edited("乙", 21), edited("丁", 40)] };
  expect(mergeLabels(a, b)?.lines?.map(({ text }) => text)).toEqual(["甲", "丙", "乙", "丁"]);
});
