/** The editor and the server check lines alike: pytest runs `mlcore/line_checks.py` on the same cases. */

import { expect, test } from "vitest";
import cases from "../../../tests/mlcore/line_check_cases.json";
import type { Point } from "../geometry/points";
import { createChecker } from "./checks";

test.each(cases.texts)("the text $text", ({ text, set = "", characters = "", checks }) => {
  const check = createChecker({ character_set: set as "", characters });
  expect(check([{ points: null, text }])).toEqual([checks]);
});

test.each(cases.photos)("$name", ({ lines, checks }) => {
  expect(createChecker()(lines as { points: Point[]; text: string }[])).toEqual(checks);
});

test("one name spelt in two ways within a photo, but not a number or a change of case", () => {
  const texts = ["KFC", "ＫＦＣ", "Open", "OPEN", "1.5", "15"];
  const found = createChecker()(texts.map((text) => ({ points: null, text })));
  expect(found).toEqual([["spelling"], ["spelling"], [], [], [], []]);
});
