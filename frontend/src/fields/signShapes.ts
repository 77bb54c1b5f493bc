import { convexHull, type Point } from "../geometry/points";
import type { Shape } from "../photo/shapes";

interface Member {
  points: Point[] | null;
  sign?: number | null | undefined;
}

/** The gap between a sign's outline and its lines, as a share of the outline's shorter side. */
const MARGIN = 0.08;

/** Return an outline round the lines of each sign. */
export function signShapes<Line extends Member>(
  lines: Line[],
  isSuggested = (_line: Line) => false,
): Shape[] {
  const signs = new Set(lines.flatMap(({ sign }) => sign ?? []));
  return [...signs].flatMap((sign) => {
    const members = lines.filter((line) => line.sign === sign);
    if (members.length < 2) return [];
    const points = members.flatMap((line) => line.points ?? []);
    const span = (axis: 0 | 1) =>
      Math.max(...points.map((one) => one[axis])) - Math.min(...points.map((one) => one[axis]));
    const gap = MARGIN * Math.min(span(0), span(1));
    const grown = points.flatMap(([x, y]) =>
      [-gap, gap].flatMap((dx) => [-gap, gap].map((dy): Point => [x + dx, y + dy])),
    );
    const appearance = members.some(isSuggested) ? "suggestedSign" : "sign";
    return { points: convexHull(grown), text: "", appearance, rough: true };
  });
}
