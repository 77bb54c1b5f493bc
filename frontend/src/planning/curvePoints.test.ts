import { expect, test } from "vitest";
import { withoutSupersededRuns } from "./curvePoints";

test("the curve rises in hours, and ends at the newest version", () => {
  const runs = [0, 0, 4, 11, 11, 44, 30].map((hours, at) => ({
    version: at + 1,
    hours,
    f: 50,
    keywords_read: null,
  }));
  expect(withoutSupersededRuns(runs).map(({ version }) => version)).toEqual([2, 3, 5, 7]);
});
