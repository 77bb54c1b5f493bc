import { memo, useLayoutEffect, useMemo, useRef } from "react";
import type { Point } from "../geometry/points";
import type { Photo } from "./photo";
import { cellsOf, straighten } from "./straighten";

const MAX_WIDTH = 900;

interface Props {
  photo: Photo;
  points: Point[];
  text: string;
  height?: number;
}

export const LineCrop = memo(function LineCrop({ photo, points, text, height = 34 }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const cells = cellsOf(points, text);
  // biome-ignore lint/correctness/useExhaustiveDependencies: typing affects the crop only through the number of cells
  const pixels = useMemo(
    () => straighten(photo, cells, Math.round(height * devicePixelRatio), MAX_WIDTH * devicePixelRatio),
    [photo, points, cells.length, height],
  );
  useLayoutEffect(
    () => canvas.current?.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0),
    [pixels],
  );
  return (
    <canvas
      ref={canvas}
      className="crop"
      width={pixels.width}
      height={pixels.height}
      style={{ height, width: pixels.width / devicePixelRatio }}
    />
  );
});
