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
export function at(points: Point[], index: number): Point {
  return points.at(index % points.length) as Point;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Radians from pointing right, positive downwards. */
export function heading(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function centre(points: Point[]): Point {
  const sum = points.reduce((total, point) => [total[0] + point[0], total[1] + point[1]]);
  return [sum[0] / points.length, sum[1] / points.length];
}

export function bounds(points: Point[]): Box {
  let [x, y] = at(points, 0);
  let [right, bottom] = [x, y];
  for (const point of points) {
    x = Math.min(x, point[0]);
    y = Math.min(y, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return { x, y, width: right - x, height: bottom - y };
}

export function corners({ x, y, width, height }: Box): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/** The nearest point of the image, to a hundredth of a pixel as the server keeps it. */
export function inside([x, y]: Point, { width, height }: Size): Point {
  const keep = (value: number, most: number) => Math.round(Math.min(Math.max(value, 0), most) * 100) / 100;
  return [keep(x, width), keep(y, height)];
}

/** Positive if the way from a by b to c bends clockwise. */
export function bend(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** Positive for a clockwise polygon. */
export function signedArea(points: Point[]): number {
  return points.reduce((sum, point, index) => sum + bend([0, 0], point, at(points, index + 1)), 0) / 2;
}

export function contains(points: Point[], [x, y]: Point): boolean {
  let within = false;
  points.forEach(([ax, ay], index) => {
    const [bx, by] = at(points, index + 1);
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) within = !within;
  });
  return within;
}

export function crossesItself(points: Point[]): boolean {
  return points.some((a, first) =>
    points.some((c, second) => {
      const [b, d] = [at(points, first + 1), at(points, second + 1)];
      return second > first && bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0;
    }),
  );
}

/** The convex hull, clockwise. */
export function hull(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (run: Point[]) => {
    const kept: Point[] = [];
    for (const point of run) {
      while (kept.length > 1 && bend(at(kept, -2), at(kept, -1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** The smallest of the shapes under a point, so that one inside another can be picked. */
export function under<Shape extends { points?: Point[] | null }>(
  shapes: Shape[],
  point: Point,
): Shape | undefined {
  const area = (shape: Shape) => Math.abs(signedArea(shape.points ?? []));
  return shapes
    .filter((shape) => shape.points && contains(shape.points, point))
    .sort((a, b) => area(a) - area(b))[0];
}
