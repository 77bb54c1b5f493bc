/** From what a person drew to a line's polygon. */

import { at, bounds, centre, crossesItself, heading, hull, type Point, signedArea } from "./points";
import { length, polygonOf, stripOf, thickness, turned } from "./strip";

const MIN_AREA = 4;
const MAX_SLANT = Math.PI / 3;

export type Flaw = "noArea" | "crossed";

export function flawOf(points: Point[]): Flaw | null {
  if (crossesItself(points)) return "crossed";
  return points.length > 2 && Math.abs(signedArea(points)) >= MIN_AREA ? null : "noArea";
}

function slant(points: Point[]): number {
  const { top } = stripOf(points);
  return Math.abs(heading(at(top, 0), at(top, -1)));
}

/** Four corners in any order, as a quad whose text is the right way up. */
export function quadOf(clicks: Point[]): Point[] {
  const middle = centre(clicks);
  const ring = clicks.toSorted((a, b) => heading(middle, a) - heading(middle, b));
  const starts = [0, 1, 2, 3].map((steps) => turned(ring, steps)).sort((a, b) => slant(a) - slant(b));
  const [upright = ring, steep = ring] = starts;
  // A long line on a steep slope would otherwise be taken for a column.
  const strip = stripOf(steep);
  return slant(steep) < MAX_SLANT && length(strip) > 2 * thickness(strip) ? steep : upright;
}

/** Clicks along one edge of a curved line and back along the other, in either direction. */
export function curveOf(clicks: Point[]): Point[] {
  if (clicks.length === 4) return quadOf(clicks);
  const ring = polygonOf(stripOf(signedArea(clicks) > 0 ? clicks : clicks.toReversed()));
  const other = turnedOnce(ring);
  return slant(ring) <= slant(other) ? ring : other;
}

/** The next reading direction: a quarter turn for a quad, and end for end for a curve. */
export function turnedOnce(points: Point[]): Point[] {
  if (points.length <= 4) return turned(points, 1);
  const { top, bottom } = stripOf(points);
  return [...bottom.toReversed(), ...top];
}

/** A polygon that dragging turned inside out or twisted, put right if it can be. */
export function mended(points: Point[]): Point[] | null {
  if (!flawOf(points) && signedArea(points) > 0) return points;
  const redrawn = curveOf(points);
  return flawOf(redrawn) ? null : redrawn;
}

const MAX_MASK_POINTS = 32;

/** A longer stroke is along larger text: this much brush, each side, covers a name of four or five characters. */
const BRUSH_SHARE = 0.12;

/** The area that a round brush covers along a stroke, roughly. */
export function maskOf(stroke: Point[], leastRadius: number): Point[] {
  const { width, height } = bounds(stroke);
  const radius = Math.max(leastRadius, BRUSH_SHARE * Math.max(width, height));
  const around = (point: Point) =>
    Array.from({ length: 8 }, (_, step): Point => {
      const angle = ((step + 0.5) * Math.PI) / 4;
      return [point[0] + radius * Math.cos(angle), point[1] + radius * Math.sin(angle)];
    });
  return joinedMask(...stroke.map(around));
}

/** The convex outline around several areas, in few points. */
export function joinedMask(...areas: Point[][]): Point[] {
  const outline = hull(areas.flat());
  const stride = Math.ceil(outline.length / MAX_MASK_POINTS);
  return outline.filter((_, index) => index % stride === 0);
}
