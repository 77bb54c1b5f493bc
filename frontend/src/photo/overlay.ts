/** Paints shapes over a photo. Only the area in which a shape has changed is repainted. */

import { type Box, bounds, distance, lerp, type Point, pointAt } from "../geometry/points";
import { isVertical, shiftStart, stripOf } from "../geometry/strip";
import { APPEARANCES, type Shape } from "./shapes";
import type { Viewport } from "./viewport";

type Context = CanvasRenderingContext2D;

/** How far, in screen pixels, a shape's arrowhead and handles extend beyond its polygon. */
const SHAPE_MARGIN = 18;
/** With more visible shapes than this, they are painted without dark outlines and arrowheads. */
const MAX_DETAILED_SHAPES = 150;
const OUTLINE_COLOUR = "#000c";
const PAINTED_FIELDS = ["points", "text", "appearance", "selected", "handles", "open"] as const;

/** Update a canvas from `before` to `shapes`. Without `before`, the canvas must be blank. */
export function paintShapes(context: Context, viewport: Viewport, shapes: Shape[], before?: Shape[]): void {
  const screen = { x: 0, y: 0, ...viewport.screen };
  const changed = before && changedShapes(shapes, before).flatMap((shape) => shape.points ?? []);
  if (changed?.length === 0) return;
  const dirty = changed ? screenBounds(changed, viewport) : screen;
  const visible = shapes.flatMap((shape) => {
    const extent = shape.points?.length && screenBounds(shape.points, viewport);
    return extent && overlaps(extent, screen) ? [{ shape, reach: extent }] : [];
  });
  context.save();
  // Clipping on whole pixels of the canvas leaves no seam.
  const [x, y] = [Math.floor(dirty.x * devicePixelRatio), Math.floor(dirty.y * devicePixelRatio)];
  const area = [
    x,
    y,
    Math.ceil(dirty.width * devicePixelRatio) + 1,
    Math.ceil(dirty.height * devicePixelRatio) + 1,
  ] as const;
  context.beginPath();
  context.rect(...area);
  context.clip();
  context.clearRect(...area);
  context.scale(devicePixelRatio, devicePixelRatio);
  for (const { shape, reach: extent } of visible) {
    if (overlaps(extent, dirty))
      paintShape(context, viewport, shape, visible.length <= MAX_DETAILED_SHAPES || !!shape.selected);
  }
  context.restore();
}

function changedShapes(shapes: Shape[], before: Shape[]): Shape[] {
  const lacks = (others: Shape[]) => (shape: Shape, index: number) =>
    PAINTED_FIELDS.some((key) => shape[key] !== others[index]?.[key]);
  return [...shapes.filter(lacks(before)), ...before.filter(lacks(shapes))];
}

function screenBounds(points: Point[], viewport: Viewport): Box {
  const box = bounds(points);
  const [x, y] = viewport.toScreen([box.x, box.y]);
  return {
    x: x - SHAPE_MARGIN,
    y: y - SHAPE_MARGIN,
    width: box.width * viewport.scale + 2 * SHAPE_MARGIN,
    height: box.height * viewport.scale + 2 * SHAPE_MARGIN,
  };
}

function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function tracePath(context: Context, points: Point[], open = false): void {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  if (!open) context.closePath();
}

function stroke(context: Context, colour: string, width: number, dash: number[] = []): void {
  context.setLineDash(dash);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

function paintShape(context: Context, viewport: Viewport, shape: Shape, detailed: boolean): void {
  const points = (shape.points ?? []).map((point) => viewport.toScreen(point));
  const { colour, dash, width } = APPEARANCES[shape.appearance];
  context.lineJoin = "bevel";
  tracePath(context, points, shape.open);
  // The dark outline keeps the shape visible on any photo.
  if (detailed) stroke(context, OUTLINE_COLOUR, shape.selected ? 5.5 : width + 1.5);
  if (shape.selected) stroke(context, "white", 3);
  else stroke(context, colour, detailed ? width : 1, dash);
  if (detailed && !shape.rough) paintDirection(context, points, shape);
  if (shape.handles === undefined) return;
  points.forEach(([x, y], index) => {
    context.beginPath();
    context.arc(x, y, index === shape.handles ? 5.5 : 4, 0, 2 * Math.PI);
    context.fillStyle = index === shape.handles ? "#ffd166" : "white";
    context.fill();
    stroke(context, "#14191c", 1.5);
  });
}

/** Paint an arrowhead just outside the edge where reading starts. */
function paintDirection(context: Context, points: Point[], shape: Shape): void {
  const { top, bottom } = stripOf(isVertical(points, shape.text) ? shiftStart(points, 1) : points);
  const [upper, lower] = [pointAt(top, 0), pointAt(bottom, 0)];
  const across = distance(upper, lower);
  const size = shape.selected ? 10 : Math.min(7, across / 2);
  if (size < 4 || !across) return;
  const [x, y] = lerp(upper, lower, 0.5);
  const [downX, downY] = [(lower[0] - upper[0]) / across, (lower[1] - upper[1]) / across];
  const place = (back: number, down: number): Point => [
    x - downY * back + downX * down,
    y + downX * back + downY * down,
  ];
  tracePath(context, [place(3, 0), place(3 + size, -0.65 * size), place(3 + size, 0.65 * size)]);
  stroke(context, OUTLINE_COLOUR, 1.5);
  context.fillStyle = APPEARANCES[shape.appearance].colour;
  context.fill();
}
