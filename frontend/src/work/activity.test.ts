import fc from "fast-check";
import { expect, test } from "vitest";
import { appendMoment } from "./activity";

function activeTime(moments: number[]): number {
  const gaps = moments.slice(1).map((moment, index) => moment - (moments[index] as number));
  return gaps.filter((gap) => gap <= 60_000).reduce((sum, gap) => sum + gap, 0);
}

test("thinning the moments never changes the time that they add up to", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(3000), fc.nat(90_000)), { maxLength: 200 }), (gaps) => {
      let now = 0;
      const all = gaps.map((gap) => (now += gap));
      expect(activeTime(all.reduce(appendMoment, []))).toBe(activeTime(all));
    }),
    { seed: 1 },
  );
});

test("an hour of constant input is a short list", () => {
  const all = Array.from({ length: 36_000 }, (_, index) => index * 100);
  expect(all.reduce(appendMoment, []).length).toBeLessThan(200);
});
