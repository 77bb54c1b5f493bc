/** Turns clicks and strokes into text-line polygons and keyword masks. */

import {
  angleBetween,
  bounds,
  centre,
  convexHull,
  type Point,
  pointAt,
  selfIntersects,
  signedArea,
} from "./points";
import { length, polygonOf, shiftStart, stripOf, thickness } from "./strip";

const MIN_AREA = 4;
const MAX_SLANT = Math.PI / 3;

export type PolygonError = "noArea" | "crossed";

export function polygonError(points: Point[]): PolygonError | null {
  if (selfIntersects(points)) return "crossed";
  return points.length > 2 && Math.abs(signedArea(points)) >= MIN_AREA ? null : "noArea";
}

function slant(points: Point[]): number {
  const { top } = stripOf(points);
  return Math.abs(angleBetween(pointAt(top, 0), pointAt(top, -1)));
}

/** Order four corners as a clockwise quad that starts at the text's top left. */
export function quadFromClicks(clicks: Point[]): Point[] {
  const middle = centre(clicks);
  const ring = clicks.toSorted((a, b) => angleBetween(middle, a) - angleBetween(middle, b));
  const starts = [0, 1, 2, 3].map((steps) => shiftStart(ring, steps)).sort((a, b) => slant(a) - slant(b));
  const [upright = ring, steep = ring] = starts;
  // A long line on a steep slope would otherwise be treated as vertical text.
  const strip = stripOf(steep);
  return slant(steep) < MAX_SLANT && length(strip) > 2 * thickness(strip) ? steep : upright;
}

/** Build a curved line's polygon from clicks along one edge and back along the other, in either direction. */
export function curveFromClicks(clicks: Point[]): Point[] {
  if (clicks.length === 4) return quadFromClicks(clicks);
  const ring = polygonOf(stripOf(signedArea(clicks) > 0 ? clicks : clicks.toReversed()));
  const other = rotateReadingDirection(ring);
  return slant(ring) <= slant(other) ? ring : other;
}

/** Rotate the reading direction: by 90 degrees for a quad, and by 180 for a curve. */
export function rotateReadingDirection(points: Point[]): Point[] {
  if (points.length <= 4) return shiftStart(points, 1);
  const { top, bottom } = stripOf(points);
  return [...bottom.toReversed(), ...top];
}

/** Repair a polygon that dragging has inverted or twisted. Returns null if that is impossible. */
export function repairPolygon(points: Point[]): Point[] | null {
  if (!polygonError(points) && signedArea(points) > 0) return points;
  const redrawn = curveFromClicks(points);
  return polygonError(redrawn) ? null : redrawn;
}

const MAX_POINTS = 32;

/**
 * The brush radius as a share of the stroke's length, since a longer stroke marks larger text. It suits a
 * name of four or five characters.
 */
const BRUSH_SHARE = 0.12;

/** Return the convex outline of the area that a round brush covers along a stroke. */
export function maskFromStroke(stroke: Point[], minRadius: number): Point[] {
  const { width, height } = bounds(stroke);
  const radius = Math.max(minRadius, BRUSH_SHARE * Math.max(width, height));
  const around = (point: Point) =>
    Array.from({ length: 8 }, (_, step): Point => {
      const angle = ((step + 0.5) * Math.PI) / 4;
      return [point[0] + radius * Math.cos(angle), point[1] + radius * Math.sin(angle)];
    });
  return mergeMasks(...stroke.map(around));
}

/** Return the convex hull of several masks, with a limited number of points. */
export function mergeMasks(...areas: Point[][]): Point[] {
  return thinned(convexHull(areas.flat()));
}

/** Return a limited number of a path's points, evenly chosen and with both of its ends. */
export function thinned(points: Point[]): Point[] {
  if (points.length <= MAX_POINTS) return points;
  const step = (points.length - 1) / (MAX_POINTS - 1);
  return Array.from({ length: MAX_POINTS }, (_, index) => pointAt(points, Math.round(index * step)));
}
