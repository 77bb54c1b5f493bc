/** Rectifies a text line into a horizontal crop that reads from left to right. */

import { bounds, type Point } from "../geometry/points";
import {
  crossSectionAt,
  isVertical,
  length,
  polygonOf,
  type Strip,
  shiftStart,
  stripOf,
  thickness,
  visibleCharacters,
} from "../geometry/strip";
import type { Photo } from "./photo";

/** A small margin shows whether the box cuts off text. */
const MARGIN = 0.07;
const MAX_SCRATCH_SIDE = 2048;

/** Return the strips to lay side by side: the line itself, or each character of a vertical line. */
export function cellsOf(points: Point[], text: string): Strip[] {
  if (!isVertical(points, text)) return [stripOf(points)];
  const column = stripOf(shiftStart(points, 1));
  const count = visibleCharacters(text).length;
  const fill = length(column) / thickness(column) / count;
  // If the number of characters doesn't suit the box's proportions, the cuts would go through them.
  if (fill < 0.55 || fill > 1.7) return [stripOf(points)];
  const across = crossSectionAt(column);
  return Array.from({ length: count }, (_, index) => ({
    top: across(index / count).toReversed(),
    bottom: across((index + 1) / count).toReversed(),
  }));
}

let scratch: CanvasRenderingContext2D | undefined;

export function straighten(photo: Photo, cells: Strip[], height: number, maxWidth: number): ImageData {
  const aspects = cells.map(
    (cell) => (length(cell) / (thickness(cell) || 1) + 2 * MARGIN) / (1 + 2 * MARGIN),
  );
  const squeeze = Math.min(1, maxWidth / (height * aspects.reduce((sum, aspect) => sum + aspect)));
  const widths = aspects.map((aspect) => Math.max(1, Math.round(aspect * height * squeeze)));
  const out = new ImageData(
    widths.reduce((sum, width) => sum + width),
    height,
  );

  const thick = Math.max(...cells.map(thickness), 1);
  const box = bounds(cells.flatMap(polygonOf));
  const pad = 2 * MARGIN * thick + 1;
  const from = { x: box.x - pad, y: box.y - pad, width: box.width + 2 * pad, height: box.height + 2 * pad };
  // The canvas does the smoothing: it scales the area to twice the size at which it is then sampled.
  const scale = Math.min((2 * height) / thick, MAX_SCRATCH_SIDE / Math.max(from.width, from.height));
  const size = { width: Math.ceil(from.width * scale), height: Math.ceil(from.height * scale) };
  scratch ??= document
    .createElement("canvas")
    .getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const { canvas } = scratch;
  if (canvas.width < size.width) canvas.width = size.width;
  if (canvas.height < size.height) canvas.height = size.height;
  scratch.clearRect(0, 0, size.width, size.height);
  photo.draw(scratch, from, { x: 0, y: 0, width: from.width * scale, height: from.height * scale });
  const source = new Uint32Array(scratch.getImageData(0, 0, size.width, size.height).data.buffer);

  const target = new Uint32Array(out.data.buffer);
  let column = 0;
  cells.forEach((cell, index) => {
    const [rungAt, width] = [crossSectionAt(cell), widths[index] ?? 0];
    const ends = (MARGIN * thickness(cell)) / (length(cell) || 1);
    for (let x = 0; x < width; x++, column++) {
      const [top, bottom] = rungAt(((x + 0.5) / width) * (1 + 2 * ends) - ends);
      for (let y = 0; y < height; y++) {
        const down = ((y + 0.5) / height) * (1 + 2 * MARGIN) - MARGIN;
        const sx = Math.floor((top[0] + (bottom[0] - top[0]) * down - from.x) * scale);
        const sy = Math.floor((top[1] + (bottom[1] - top[1]) * down - from.y) * scale);
        if (sx >= 0 && sx < size.width) target[y * out.width + column] = source[sy * size.width + sx] ?? 0;
      }
    }
  });
  return out;
}
