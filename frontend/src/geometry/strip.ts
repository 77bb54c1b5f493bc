/**
 * A text line as a strip between two edges. Its polygon runs clockwise from the text's top left.
 * This mirrors the server's `mlcore/crops.py`, and both are tested against one table of cases.
 */

import { distance, lerp, type Point, pointAt } from "./points";

export interface Strip {
  /** Both edges run in reading direction and have the same number of points, which pair up by index. */
  top: Point[];
  bottom: Point[];
}

/** How many points each edge is resampled to when the two edges' points don't pair up. */
const EDGE_SAMPLES = 16;
/** Unicode's East Asian Wide and Fullwidth characters, for which JavaScript has no property. */
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\u3247\u3250-\u4dbf\u4e00-\ua4cf\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2ff}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** Return the distance along the path to each of its points. */
function cumulativeDistances(path: Point[]): number[] {
  let total = 0;
  return path.map((point, index) => {
    total += index && distance(pointAt(path, index - 1), point);
    return total;
  });
}

/** Return the point at a fraction of the path, measured by the cumulative `distances`. */
function pointAlong(path: Point[], distances: number[], share: number): Point {
  const goal = share * (distances.at(-1) ?? 0);
  const next = distances.findIndex((offset, index) => index > 0 && offset >= goal);
  const to = next < 0 ? path.length - 1 : next;
  const [start = 0, end = 0] = [distances[to - 1], distances[to]];
  return lerp(pointAt(path, to - 1), pointAt(path, to), (goal - start) / (end - start || 1));
}

function resample(path: Point[], count: number): Point[] {
  const distances = cumulativeDistances(path);
  return Array.from({ length: count }, (_, index) => pointAlong(path, distances, index / (count - 1)));
}

function centreLine({ top, bottom }: Strip): Point[] {
  return top.map((point, index) => lerp(point, pointAt(bottom, index), 0.5));
}

export function length(strip: Strip): number {
  return cumulativeDistances(centreLine(strip)).at(-1) ?? 0;
}

export function thickness({ top, bottom }: Strip): number {
  return top.reduce((sum, point, index) => sum + distance(point, pointAt(bottom, index)), 0) / top.length;
}

/**
 * Split a polygon into its top and bottom edges. Edges whose points don't pair up are resampled, to `samples`
 * points each, or else to as many as the longer has.
 */
export function stripOf(points: Point[], samples?: number): Strip {
  const ring = points.length === 3 ? [...points, pointAt(points, 2)] : points;
  const cutAt = (cut: number): Strip => ({ top: ring.slice(0, cut), bottom: ring.slice(cut).reverse() });
  const resampled = ({ top, bottom }: Strip, count = Math.max(top.length, bottom.length)): Strip => ({
    top: resample(top, count),
    bottom: resample(bottom, count),
  });
  const halves = ring.length % 2 ? null : cutAt(ring.length / 2);
  if (halves && (ring.length === 4 || hasEvenThickness(halves))) return halves;
  // The two edges may have different numbers of points: the right cut gives the thinnest strip.
  const thicknessOf = (strip: Strip) => thickness(resampled(strip, EDGE_SAMPLES));
  const best = ring
    .slice(3)
    .map((_, index) => cutAt(index + 2))
    .map((strip) => ({ strip, thickness: thicknessOf(strip) }))
    .reduce((a, b) => (b.thickness < a.thickness ? b : a));
  return halves && thicknessOf(halves) <= 1.1 * best.thickness ? halves : resampled(best.strip, samples);
}

function hasEvenThickness(strip: Strip): boolean {
  const widths = strip.top.map((point, index) => distance(point, pointAt(strip.bottom, index)));
  return Math.max(...widths) - Math.min(...widths) < 0.1 * thickness(strip);
}

/** The length and thickness of a polygon that starts with the edge along which its text runs. */
export function extent(points: Point[]): { length: number; thickness: number } {
  const strip = stripOf(points, EDGE_SAMPLES);
  return { length: length(strip), thickness: thickness(strip) };
}

export function polygonOf({ top, bottom }: Strip): Point[] {
  return [...top, ...bottom.toReversed()];
}

/** Return a function from a fraction of the strip's length to its top and bottom points there. */
export function crossSectionAt(strip: Strip): (share: number) => [Point, Point] {
  const distances = cumulativeDistances(centreLine(strip));
  return (share) => [pointAlong(strip.top, distances, share), pointAlong(strip.bottom, distances, share)];
}

/** Return the part of the strip between two fractions of its length. */
export function section(strip: Strip, start: number, end: number): Strip {
  const distances = cumulativeDistances(centreLine(strip));
  const inner = distances
    .map((offset) => offset / (distances.at(-1) || 1))
    .filter((share) => share > start && share < end);
  const across = [start, ...inner, end].map(crossSectionAt(strip));
  return { top: across.map((ends) => ends[0]), bottom: across.map((ends) => ends[1]) };
}

/** Return the same polygon, starting `steps` points later. */
export function shiftStart(points: Point[], steps: number): Point[] {
  return points.map((_, index) => pointAt(points, index + steps));
}

export function visibleCharacters(text: string): string[] {
  return [...text].filter((character) => character.trim());
}

/** The text's expected width-to-height ratio when it is set in a row. */
export function naturalAspect(text: string): number {
  return [...text].reduce((sum, character) => sum + (WIDE.test(character) ? 1 : 0.4), 0);
}

/** Whether the line is a column of upright characters. Shape alone can't tell one from a "1", so the text helps. */
export function isVertical(points: Point[], text: string): boolean {
  const visible = visibleCharacters(text);
  if (visible.length < 2 || points.length < 3) return false;
  const [row, downwards] = [extent(points), extent(shiftStart(points, 1))];
  // A curved row is long and thin from any starting point, but thinnest from its own.
  if (downwards.length <= 1.2 * downwards.thickness || downwards.thickness >= row.thickness) return false;
  return aspectError(downwards, visible.length) < aspectError(row, naturalAspect(visible.join("")));
}

function aspectError(line: ReturnType<typeof extent>, expected: number): number {
  return Math.abs(Math.log(Math.max(line.length, 1e-3) / Math.max(line.thickness, 1e-3) / expected));
}
