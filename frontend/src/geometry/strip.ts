/** A text line as a strip between two edges. Its polygon runs clockwise from the text's top left. */

import { at, between, distance, type Point } from "./points";

export interface Strip {
  /** In reading direction, as equally many points that face each other. */
  top: Point[];
  bottom: Point[];
}

const RUNGS = 8;

/** How far along the path each of its points is. */
function reached(path: Point[]): number[] {
  let total = 0;
  return path.map((point, index) => {
    total += index && distance(at(path, index - 1), point);
    return total;
  });
}

/** The point of the path at a share of the way, measured by `marks`. */
function along(path: Point[], marks: number[], share: number): Point {
  const goal = share * (marks.at(-1) ?? 0);
  const next = marks.findIndex((mark, index) => index > 0 && mark >= goal);
  const to = next < 0 ? path.length - 1 : next;
  const [start = 0, end = 0] = [marks[to - 1], marks[to]];
  return between(at(path, to - 1), at(path, to), (goal - start) / (end - start || 1));
}

function evenly(path: Point[], count: number): Point[] {
  const marks = reached(path);
  return Array.from({ length: count }, (_, index) => along(path, marks, index / (count - 1)));
}

function middle({ top, bottom }: Strip): Point[] {
  return top.map((point, index) => between(point, at(bottom, index), 0.5));
}

export function length(strip: Strip): number {
  return reached(middle(strip)).at(-1) ?? 0;
}

export function thickness({ top, bottom }: Strip): number {
  return top.reduce((sum, point, index) => sum + distance(point, at(bottom, index)), 0) / top.length;
}

export function stripOf(points: Point[]): Strip {
  const ring = points.length === 3 ? [...points, at(points, 2)] : points;
  const cutAt = (cut: number): Strip => ({ top: ring.slice(0, cut), bottom: ring.slice(cut).reverse() });
  if (ring.length === 4) return cutAt(2);
  // The two edges may have different numbers of points: the true cut has the shortest rungs.
  const cuts = ring.slice(3).map((_, index) => {
    const { top, bottom } = cutAt(index + 2);
    return { cut: index + 2, rungs: thickness({ top: evenly(top, RUNGS), bottom: evenly(bottom, RUNGS) }) };
  });
  const best = cuts.reduce((a, b) => (b.rungs < a.rungs ? b : a));
  const halves = cuts.find(({ cut }) => cut * 2 === ring.length);
  if (halves && halves.rungs <= 1.1 * best.rungs) return cutAt(halves.cut);
  const { top, bottom } = cutAt(best.cut);
  const count = Math.max(top.length, bottom.length);
  return { top: evenly(top, count), bottom: evenly(bottom, count) };
}

export function polygonOf({ top, bottom }: Strip): Point[] {
  return [...top, ...bottom.toReversed()];
}

/** A function from a share of the strip's length to the points across it there: top, then bottom. */
export function rungs(strip: Strip): (share: number) => [Point, Point] {
  const marks = reached(middle(strip));
  return (share) => [along(strip.top, marks, share), along(strip.bottom, marks, share)];
}

/** The part between two shares of the length. */
export function section(strip: Strip, start: number, end: number): Strip {
  const marks = reached(middle(strip));
  const inner = marks
    .map((mark) => mark / (marks.at(-1) || 1))
    .filter((share) => share > start && share < end);
  const across = [start, ...inner, end].map(rungs(strip));
  return { top: across.map((rung) => rung[0]), bottom: across.map((rung) => rung[1]) };
}

/** The same polygon, starting so many points later. */
export function turned(points: Point[], steps: number): Point[] {
  return points.map((_, index) => at(points, index + steps));
}

export function characters(text: string): string[] {
  return [...text].filter((character) => character.trim());
}

/** How wide the text is, in heights: a Chinese character fills a square. */
export function widthOf(text: string): number {
  return [...text].reduce((sum, character) => sum + (character >= "\u1100" ? 1 : 0.5), 0);
}

/** Whether the line is a column of upright characters. Shape alone can't tell one from a "1". */
export function isColumn(points: Point[], text: string): boolean {
  if (points.length !== 4 || characters(text).length < 2) return false;
  const strip = stripOf(points);
  return thickness(strip) > 1.3 * length(strip);
}
