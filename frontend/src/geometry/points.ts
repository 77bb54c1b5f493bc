/** Points and polygons, in pixels with y growing downwards. */

export type Point = [number, number];

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** The point at an index that wraps around. */
export function pointAt(points: Point[], index: number): Point {
  return points.at(index % points.length) as Point;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function lerp(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** The angle in radians of the direction from one point to another: 0 is right, and positive is downwards. */
export function angleBetween(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function centre(points: Point[]): Point {
  const sum = points.reduce((total, point) => [total[0] + point[0], total[1] + point[1]]);
  return [sum[0] / points.length, sum[1] / points.length];
}

export function bounds(points: Point[]): Box {
  let [x, y] = pointAt(points, 0);
  let [right, bottom] = [x, y];
  for (const point of points) {
    x = Math.min(x, point[0]);
    y = Math.min(y, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return { x, y, width: right - x, height: bottom - y };
}

/** Return the share of one box's area that lies in another. */
export function shareInside(box: Box, other: Box): number {
  const width = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
  const height = Math.min(box.y + box.height, other.y + other.height) - Math.max(box.y, other.y);
  return width > 0 && height > 0 ? (width * height) / (box.width * box.height) : 0;
}

export function corners({ x, y, width, height }: Box): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/** Clamp a point to the image, and round it to 0.01 pixels as the server does. */
export function clampPoint([x, y]: Point, { width, height }: Size): Point {
  const clamp = (value: number, max: number) => Math.round(Math.min(Math.max(value, 0), max) * 100) / 100;
  return [clamp(x, width), clamp(y, height)];
}

/** The cross product of a→b and a→c, which is positive if a, b, c turn clockwise. */
export function cross(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** Positive for a clockwise polygon. */
export function signedArea(points: Point[]): number {
  return points.reduce((sum, point, index) => sum + cross([0, 0], point, pointAt(points, index + 1)), 0) / 2;
}

export function contains(points: Point[], [x, y]: Point): boolean {
  let isInside = false;
  points.forEach(([ax, ay], index) => {
    const [bx, by] = pointAt(points, index + 1);
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) isInside = !isInside;
  });
  return isInside;
}

export function selfIntersects(points: Point[]): boolean {
  return points.some((a, first) =>
    points.some((c, second) => {
      const [b, d] = [pointAt(points, first + 1), pointAt(points, second + 1)];
      return second > first && cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0;
    }),
  );
}

/** The convex hull, clockwise. */
export function convexHull(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (run: Point[]) => {
    const kept: Point[] = [];
    for (const point of run) {
      while (kept.length > 1 && cross(pointAt(kept, -2), pointAt(kept, -1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** Return the smallest shape that contains the point, so that one inside another can be selected. */
export function hitTest<Item extends { points?: Point[] | null }>(
  shapes: Item[],
  point: Point,
): Item | undefined {
  const area = (shape: Item) => Math.abs(signedArea(shape.points ?? []));
  return shapes
    .filter((shape) => shape.points && contains(shape.points, point))
    .sort((a, b) => area(a) - area(b))[0];
}
