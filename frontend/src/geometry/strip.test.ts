/** The editor and the server measure a text line alike: pytest checks `mlcore/crops.py` against the same cases. */

import { expect, test } from "vitest";
import cases from "../../../tests/mlcore/line_geometry_cases.json";
import type { Point } from "./points";
import { extent, isVertical, naturalAspect, shiftStart } from "./strip";

test.each(cases.lines)("direction, length and thickness of $name", (line) => {
  const points = line.points as Point[];
  expect(isVertical(points, line.text)).toBe(line.vertical);
  expect(extent(shiftStart(points, Number(line.vertical)))).toEqual({
    length: expect.closeTo(line.length, 1),
    thickness: expect.closeTo(line.thickness, 1),
  });
});

test.each(cases.texts)("natural aspect of $text", ({ text, aspect }) => {
  expect(naturalAspect(text)).toBeCloseTo(aspect);
});
