/** Lines as they are drawn over a photo: outlines only, so that nothing covers the text. */

import type { Api } from "../api/client";
import { at, between, distance, type Point } from "../geometry/points";
import { isColumn, stripOf, turned } from "../geometry/strip";
import type { Viewport } from "./viewport";

/** Each look has its own dashes as well as its own colour. */
export const LOOKS = {
  suggested: { colour: "#ffc247", dash: [6, 5], width: 1.5 },
  matched: { colour: "#d6a4ff", dash: [12, 4, 2, 4], width: 2 },
  confirmed: { colour: "#3ee6a8", dash: [], width: 1.5 },
  edited: { colour: "#62c4ff", dash: [], width: 3 },
  illegible: { colour: "#e3e6e8", dash: [2, 4], width: 2 },
  rejected: { colour: "#ff9f43", dash: [3, 3], width: 3 },
  wrong: { colour: "#ff6257", dash: [16, 3], width: 3 },
};
export type Look = keyof typeof LOOKS;

export interface Mark {
  points: Point[] | null;
  text: string;
  illegible?: boolean;
  look: Look;
  /** A rough mask has no reading direction. */
  rough?: boolean;
}

export function marksOf(
  { lines = [], keywords = [], boxes = [] }: Api["Labels"],
  look: Look = "confirmed",
): Mark[] {
  return [
    ...lines.map(
      ({ points, text = "", illegible }): Mark => ({
        points: points as Point[],
        text,
        illegible,
        look: illegible ? "illegible" : look,
      }),
    ),
    ...keywords.flatMap(({ mask, text, boxes }): Mark[] =>
      boxes?.length
        ? boxes.map((points) => ({ points: points as Point[], text, look }))
        : [{ points: (mask ?? null) as Point[] | null, text, look, rough: true }],
    ),
    ...boxes.map(
      ({ points, text = "", right }): Mark => ({
        points: points as Point[],
        text,
        look: right ? look : "rejected",
      }),
    ),
  ];
}

export function trace(path: CanvasPath, points: Point[], close = true): void {
  path.moveTo(...at(points, 0));
  for (const point of points.slice(1)) path.lineTo(...point);
  if (close) path.closePath();
}

/** A line with a dark edge, which shows on any photo. */
export function stroke(
  context: CanvasRenderingContext2D,
  path: Path2D,
  { colour, dash, width }: (typeof LOOKS)[Look],
): void {
  context.setLineDash([]);
  context.strokeStyle = "#0009";
  context.lineWidth = width + 1.5;
  context.stroke(path);
  context.setLineDash(dash);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

export function paintMarks(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  marks: Mark[],
  chosen?: Mark,
): void {
  const { width, height } = viewport.screen;
  for (const mark of marks) {
    const points = mark.points?.map((point) => viewport.toScreen(point));
    const hidden = (axis: 0 | 1, most: number) =>
      points?.every((p) => p[axis] < 0) || points?.every((p) => p[axis] > most);
    if (!points || hidden(0, width) || hidden(1, height)) continue;
    const outline = new Path2D();
    trace(outline, points);
    if (mark === chosen)
      stroke(context, outline, { colour: "white", dash: [], width: LOOKS[mark.look].width + 3 });
    stroke(context, outline, LOOKS[mark.look]);
    if (!mark.rough) paintDirection(context, points, mark, mark === chosen);
  }
}

/** An arrowhead just outside the edge where reading starts. */
function paintDirection(
  context: CanvasRenderingContext2D,
  points: Point[],
  mark: Mark,
  chosen: boolean,
): void {
  const { top, bottom } = stripOf(isColumn(points, mark.text) ? turned(points, 1) : points);
  const [upper, lower] = [at(top, 0), at(bottom, 0)];
  const across = distance(upper, lower);
  const size = chosen ? 10 : Math.min(7, across / 2);
  if (size < 4 || !across) return;
  const [x, y] = between(upper, lower, 0.5);
  const [downX, downY] = [(lower[0] - upper[0]) / across, (lower[1] - upper[1]) / across];
  const place = (back: number, down: number): Point => [
    x - downY * back + downX * down,
    y + downX * back + downY * down,
  ];
  const head = new Path2D();
  trace(head, [place(3, 0), place(3 + size, -0.65 * size), place(3 + size, 0.65 * size)]);
  context.setLineDash([]);
  context.lineWidth = 1.5;
  context.strokeStyle = "#0009";
  context.stroke(head);
  context.fillStyle = LOOKS[mark.look].colour;
  context.fill(head);
}

export function paintHandles(
  context: CanvasRenderingContext2D,
  points: Point[],
  active?: number | null,
): void {
  context.setLineDash([]);
  context.lineWidth = 1.5;
  context.strokeStyle = "#14191c";
  points.forEach(([x, y], index) => {
    context.beginPath();
    context.arc(x, y, index === active ? 5.5 : 4, 0, 2 * Math.PI);
    context.fillStyle = index === active ? "#ffd166" : "white";
    context.fill();
    context.stroke();
  });
}
