/** Painting marks over a photo. Only the part of the canvas in which a mark changed is painted again. */

import { at, type Box, between, bounds, distance, type Point } from "../geometry/points";
import { isColumn, stripOf, turned } from "../geometry/strip";
import { LOOKS, type Mark } from "./marks";
import type { Viewport } from "./viewport";

type Context = CanvasRenderingContext2D;

/** How far, in screen pixels, a mark's arrowhead and handles reach beyond its polygon. */
const REACH = 18;
/** With more marks than this in sight they are too small for edges and arrowheads to show. */
const CROWD = 150;
const EDGE = "#000c";
const LOOK_OF_MARK = ["points", "text", "look", "chosen", "handles", "open"] as const;

/** Bring a canvas that shows `before` up to `marks`. With nothing before, the canvas is blank. */
export function paintMarks(context: Context, viewport: Viewport, marks: Mark[], before?: Mark[]): void {
  const screen = { x: 0, y: 0, ...viewport.screen };
  const changed = before && differing(marks, before).flatMap((mark) => mark.points ?? []);
  if (changed?.length === 0) return;
  const dirty = changed ? reachOf(changed, viewport) : screen;
  const visible = marks.flatMap((mark) => {
    const reach = mark.points?.length && reachOf(mark.points, viewport);
    return reach && overlap(reach, screen) ? [{ mark, reach }] : [];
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
  for (const { mark, reach } of visible) {
    if (overlap(reach, dirty)) paintMark(context, viewport, mark, visible.length <= CROWD || !!mark.chosen);
  }
  context.restore();
}

function differing(marks: Mark[], before: Mark[]): Mark[] {
  const lacks = (others: Mark[]) => (mark: Mark, index: number) =>
    LOOK_OF_MARK.some((key) => mark[key] !== others[index]?.[key]);
  return [...marks.filter(lacks(before)), ...before.filter(lacks(marks))];
}

function reachOf(points: Point[], viewport: Viewport): Box {
  const box = bounds(points);
  const [x, y] = viewport.toScreen([box.x, box.y]);
  return {
    x: x - REACH,
    y: y - REACH,
    width: box.width * viewport.scale + 2 * REACH,
    height: box.height * viewport.scale + 2 * REACH,
  };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function trace(context: Context, points: Point[], open = false): void {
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

function paintMark(context: Context, viewport: Viewport, mark: Mark, detailed: boolean): void {
  const points = (mark.points ?? []).map((point) => viewport.toScreen(point));
  const { colour, dash, width } = LOOKS[mark.look];
  context.lineJoin = "bevel";
  trace(context, points, mark.open);
  // The dark edge makes the line show on any photo.
  if (detailed) stroke(context, EDGE, mark.chosen ? 5.5 : width + 1.5);
  if (mark.chosen) stroke(context, "white", 3);
  else stroke(context, colour, detailed ? width : 1, dash);
  if (detailed && !mark.rough) paintDirection(context, points, mark);
  if (mark.handles === undefined) return;
  points.forEach(([x, y], index) => {
    context.beginPath();
    context.arc(x, y, index === mark.handles ? 5.5 : 4, 0, 2 * Math.PI);
    context.fillStyle = index === mark.handles ? "#ffd166" : "white";
    context.fill();
    stroke(context, "#14191c", 1.5);
  });
}

/** An arrowhead just outside the edge where reading starts. */
function paintDirection(context: Context, points: Point[], mark: Mark): void {
  const { top, bottom } = stripOf(isColumn(points, mark.text) ? turned(points, 1) : points);
  const [upper, lower] = [at(top, 0), at(bottom, 0)];
  const across = distance(upper, lower);
  const size = mark.chosen ? 10 : Math.min(7, across / 2);
  if (size < 4 || !across) return;
  const [x, y] = between(upper, lower, 0.5);
  const [downX, downY] = [(lower[0] - upper[0]) / across, (lower[1] - upper[1]) / across];
  const place = (back: number, down: number): Point => [
    x - downY * back + downX * down,
    y + downX * back + downY * down,
  ];
  trace(context, [place(3, 0), place(3 + size, -0.65 * size), place(3 + size, 0.65 * size)]);
  stroke(context, EDGE, 1.5);
  context.fillStyle = LOOKS[mark.look].colour;
  context.fill();
}
