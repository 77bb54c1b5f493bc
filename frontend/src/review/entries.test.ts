import { expect, test } from "vitest";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import {
  applyProposal,
  correctionOf,
  entriesOf,
  faultsOf,
  markingOf,
  missedLineEntry,
  type ReviewEntry,
  toggleFault,
  withMarkings,
} from "./entries";

const box: Point[] = [
  [0, 0],
  [9, 0],
  [9, 9],
  [0, 9],
];
const moved: Point[] = [[1, 1], ...box.slice(1)];

function item(more: Partial<Api["ReviewItem"]> = {}): Api["ReviewItem"] {
  const lines = [
    { points: box, text: "甲" },
    { points: box, text: "", illegible: true },
  ];
  return { labels: { lines }, proposals: [], line: null, ...more } as Api["ReviewItem"];
}
const [legible, illegible] = entriesOf(item()) as [ReviewEntry, ReviewEntry];

test.each<[string, ReviewEntry, Api["CorrectionRequest"] | null]>([
  ["wrong text, not retyped", toggleFault(legible, "text"), null],
  ["wrong text, emptied", { ...toggleFault(legible, "text"), text: " " }, null],
  ["wrong text, retyped", { ...toggleFault(legible, "text"), text: "乙 " }, { text: "乙" }],
  ["a wrong box, only retyped", { ...toggleFault(legible, "box"), text: "乙" }, null],
  ["a wrong box, moved", { ...toggleFault(legible, "box"), points: moved }, { points: moved }],
  ["an extra line", toggleFault(legible, "extra"), {}],
  ["a line that can't be read", toggleFault(legible, "illegible"), { illegible: true }],
  ["a line that can, not typed", toggleFault(illegible, "illegible"), null],
  ["a line that can, typed", { ...toggleFault(illegible, "illegible"), text: "乙" }, { text: "乙" }],
  ["a missed line without a box", { ...missedLineEntry(null), text: "乙" }, null],
  ["a missed line, boxed and typed", { ...missedLineEntry(box), text: "乙" }, { text: "乙" }],
])("%s", (_name, entry, correction) => expect(correctionOf(entry, "full")).toEqual(correction));

test("clearing a fault also drops its correction", () => {
  expect(toggleFault({ ...toggleFault(legible, "text"), text: "乙" }, "text")).toEqual(legible);
});

test("proposals count only once they are taken", () => {
  const proposals: Api["Fault"][] = [
    { kind: "text", line: 0, correction: { text: "乙" } },
    { kind: "missed", line: null, points: box, correction: { text: "丙" } },
  ];
  const entries = entriesOf(item({ proposals }));
  expect(faultsOf(entries, "full")).toEqual([]);
  expect(faultsOf(entries.map(applyProposal), "full")).toMatchObject(proposals);
});

test("markings are put back on the label's own lines", () => {
  const marked = [
    legible,
    { ...toggleFault(illegible, "box"), remark: "偏了" },
    { ...missedLineEntry(box), text: "乙" },
  ];
  expect(withMarkings(entriesOf(item()), marked.map(markingOf))).toEqual(marked);
});

test("a suspicious line is shown alone, under its index in the label", () => {
  expect(entriesOf(item({ line: 1 })).map(({ line }) => line)).toEqual([1]);
});

test("illegible text that a second opinion found is added as illegible, unless the reviewer reads it", () => {
  const proposal = { kind: "missed", line: null, points: moved, remark: "", correction: { illegible: true } };
  const found = entriesOf(item({ proposals: [proposal as Api["Fault"]] })).at(-1) as ReviewEntry;
  expect(correctionOf(found, "full")).toBeNull();
  expect(correctionOf(applyProposal(found), "full")).toEqual({ illegible: true });
  expect(correctionOf({ ...applyProposal(found), text: "丙" }, "full")).toEqual({ text: "丙" });
});
