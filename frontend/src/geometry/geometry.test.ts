import fc from "fast-check";
import { expect, test } from "vitest";
import {
  curveFromClicks,
  maskFromStroke,
  polygonError,
  quadFromClicks,
  repairPolygon,
  rotateReadingDirection,
} from "./drawing";
import { contains, corners, type Point, signedArea } from "./points";
import { merge, split } from "./splitMerge";
import { isVertical, length, shiftStart, stripOf, thickness } from "./strip";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const box = (x: number, y: number, width: number, height: number) => corners({ x, y, width, height });
const rounded = (points: Point[]) => points.map((point) => point.map((value) => Math.round(value) + 0));

function rotated(points: Point[], degrees: number): Point[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return points.map(([x, y]) => [500 + x * cos - y * sin, 500 + x * sin + y * cos]);
}

function arch(count: number): Point[] {
  const edge = (radius: number) =>
    Array.from({ length: count }, (_, step): Point => {
      const angle = Math.PI * (0.85 - (0.7 * step) / (count - 1));
      return [500 + radius * Math.cos(angle), 500 - radius * Math.sin(angle)];
    });
  return [...edge(300), ...edge(250).reverse()];
}

test("four corners in any order make the same upright quad", () => {
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  fc.assert(
    fc.property(
      fc.integer({ min: -55, max: 55 }),
      fc.integer({ min: 70, max: 400 }),
      order,
      (degrees, width, indices) => {
        const quad = rotated(box(0, 0, width, 30), degrees);
        expect(quadFromClicks(indices.map((index) => quad[index] as Point))).toEqual(quad);
      },
    ),
  );
});

test("a curve drawn from any end, in either direction, reads from the left", () => {
  const curve = arch(5);
  for (const clicks of [curve, curve.toReversed(), shiftStart(curve, 5), shiftStart(curve, 5).toReversed()]) {
    expect(curveFromClicks(clicks)).toEqual(curve);
  }
});

test("a curve with fewer clicks on one edge gets points that face each other", () => {
  const uneven = curveFromClicks([...arch(6).slice(0, 6), ...arch(3).slice(3)]);
  expect(uneven).toHaveLength(12);
  expect(thickness(stripOf(uneven))).toBeLessThan(85);
});

test("rotating the reading direction keeps the shape and returns to the start", () => {
  for (const [points, turns] of [
    [box(0, 0, 80, 20), 4],
    [arch(4), 2],
  ] as const) {
    let now = rotateReadingDirection(points);
    expect(now).not.toEqual(points);
    expect(signedArea(now)).toBeCloseTo(signedArea(points));
    for (let turn = 1; turn < turns; turn++) now = rotateReadingDirection(now);
    expect(now).toEqual(points);
  }
});

test("whatever dragging makes is repaired into a valid clockwise polygon, or refused", () => {
  const point = fc.tuple(fc.integer({ min: 0, max: 60 }), fc.integer({ min: 0, max: 60 }));
  fc.assert(
    fc.property(fc.array(point, { minLength: 4, maxLength: 8 }), (points) => {
      const result = repairPolygon(points);
      fc.pre(result !== null);
      expect(polygonError(result as Point[])).toBeNull();
      expect(signedArea(result as Point[])).toBeGreaterThan(0);
    }),
  );
  expect(
    repairPolygon([
      [0, 0],
      [80, 0],
      [0, 20],
      [80, 20],
    ]),
  ).toEqual(box(0, 0, 80, 20));
  expect(
    repairPolygon([
      [0, 0],
      [10, 0],
      [20, 0],
      [30, 0],
    ]),
  ).toBeNull();
});

test("only the text tells a column from an upright 1", () => {
  expect(isVertical(box(0, 0, 12, 40), "1")).toBe(false);
  expect(isVertical(box(0, 0, 40, 160), "欢迎光临")).toBe(true);
  expect(isVertical(box(0, 0, 160, 40), "欢迎光临")).toBe(false);
});

test("a split cuts the box where it cuts the text", () => {
  const pieces = (points: Point[], text: string, caret?: number) =>
    split({ points, text }, caret).map((piece) => [rounded(piece.points), piece.text]);
  expect(pieces(box(0, 0, 200, 40), "欢迎光临店", 2)).toEqual([
    [box(0, 0, 80, 40), "欢迎"],
    [box(80, 0, 120, 40), "光临店"],
  ]);
  expect(pieces(box(0, 0, 40, 160), "欢迎光临")).toEqual([
    [box(0, 0, 40, 80), "欢迎"],
    [box(0, 80, 40, 80), "光临"],
  ]);
  expect(pieces(box(0, 0, 80, 20), "OPEN 24H")).toEqual([
    [box(0, 0, 40, 20), "OPEN"],
    [box(50, 0, 30, 20), "24H"],
  ]);
  expect(pieces(box(0, 0, 90, 30), "𠮷𠮷家").map(([, text]) => text)).toEqual(["𠮷𠮷", "家"]);
});

test("merging undoes a split, from either half", () => {
  const line = fc.oneof(
    fc.integer({ min: -40, max: 40 }).map((degrees) => rotated(box(0, 0, 240, 40), degrees)),
    fc.constant(box(0, 0, 40, 240)),
  );
  fc.assert(
    fc.property(line, fc.integer({ min: 1, max: 5 }), fc.boolean(), (points, caret, fromFirst) => {
      const [first, second] = split({ points, text: "欢迎光临本店" }, caret);
      const merged = (fromFirst ? merge(first, [second]) : merge(second, [first]))?.merged;
      expect(merged?.text).toBe("欢迎光临本店");
      expect(rounded(merged?.points ?? [])).toEqual(rounded(points));
    }),
  );
});

test("halves of a curve merge into a curve, and a far line is left alone", () => {
  const [first, second] = split({ points: arch(5), text: "COFFEE" });
  expect(length(stripOf(merge(first, [second])?.merged.points ?? []))).toBeCloseTo(length(stripOf(arch(5))));
  expect(
    merge({ points: box(0, 0, 80, 20), text: "AB" }, [{ points: box(400, 0, 80, 20), text: "CD" }]),
  ).toBeNull();
});

test("a mask covers its stroke", () => {
  const point = fc.tuple(fc.integer({ min: 0, max: 900 }), fc.integer({ min: 0, max: 900 }));
  fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 40 }), (stroke) => {
      const mask = maskFromStroke(stroke, 10);
      expect(polygonError(mask)).toBeNull();
      expect(stroke.every((one) => contains(mask, one))).toBe(true);
    }),
  );
});
