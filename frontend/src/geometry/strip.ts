/**
 * A text line as a strip between two edges. Its polygon runs clockwise from the text's top left.
 * This mirrors the server's `mlcore/crops.py`, and both are tested against one table of cases.
 */

import { at, between, distance, type Point } from "./points";

export interface Strip {
  /** In reading direction, as equally many points that face each other. */
  top: Point[];
  bottom: Point[];
}

/** How many pairs of facing points stand for two edges whose own points don't pair up. */
const RUNGS = 16;
/** Unicode's East Asian Wide and Fullwidth characters, for which JavaScript has no property. */
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\u3247\u3250-\u4dbf\u4e00-\ua4cf\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2ff}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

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

/**
 * Split a polygon into its top and bottom edges. Edges whose points don't pair up are resampled, to `samples`
 * points each, or else to as many as the longer has.
 */
export function stripOf(points: Point[], samples?: number): Strip {
  const ring = points.length === 3 ? [...points, at(points, 2)] : points;
  const cutAt = (cut: number): Strip => ({ top: ring.slice(0, cut), bottom: ring.slice(cut).reverse() });
  const resampled = ({ top, bottom }: Strip, count = Math.max(top.length, bottom.length)): Strip => ({
    top: evenly(top, count),
    bottom: evenly(bottom, count),
  });
  const halves = ring.length % 2 ? null : cutAt(ring.length / 2);
  if (halves && (ring.length === 4 || hasEvenThickness(halves))) return halves;
  // The two edges may have different numbers of points: the right cut gives the thinnest strip.
  const thicknessOf = (strip: Strip) => thickness(resampled(strip, RUNGS));
  const best = ring
    .slice(3)
    .map((_, index) => cutAt(index + 2))
    .map((strip) => ({ strip, thickness: thicknessOf(strip) }))
    .reduce((a, b) => (b.thickness < a.thickness ? b : a));
  return halves && thicknessOf(halves) <= 1.1 * best.thickness ? halves : resampled(best.strip, samples);
}

function hasEvenThickness(strip: Strip): boolean {
  const widths = strip.top.map((point, index) => distance(point, at(strip.bottom, index)));
  return Math.max(...widths) - Math.min(...widths) < 0.1 * thickness(strip);
}

/** The length and thickness of a polygon that starts with the edge along which its text runs. */
export function extent(points: Point[]): { length: number; thickness: number } {
  const strip = stripOf(points, RUNGS);
  return { length: length(strip), thickness: thickness(strip) };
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

/** The text's expected width-to-height ratio when it is set in a row. */
export function widthOf(text: string): number {
  return [...text].reduce((sum, character) => sum + (WIDE.test(character) ? 1 : 0.4), 0);
}

/** Whether the line is a column of upright characters. Shape alone can't tell one from a "1", so the text helps. */
export function isColumn(points: Point[], text: string): boolean {
  const visible = characters(text);
  if (visible.length < 2 || points.length < 3) return false;
  const [row, downwards] = [extent(points), extent(turned(points, 1))];
  // A curved row is long and thin from any starting point, but thinnest from its own.
  if (downwards.length <= 1.2 * downwards.thickness || downwards.thickness >= row.thickness) return false;
  return aspectError(downwards, visible.length) < aspectError(row, widthOf(visible.join("")));
}

function aspectError(line: ReturnType<typeof extent>, expected: number): number {
  return Math.abs(Math.log(Math.max(line.length, 1e-3) / Math.max(line.thickness, 1e-3) / expected));
}
