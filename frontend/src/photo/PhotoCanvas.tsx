import "./photo.css";
import { useLayoutEffect, useRef } from "react";
import { defineMessages } from "../i18n/i18n";
import { paintShapes } from "./overlay";
import type { Photo } from "./photo";
import { type PointerHandlers, watchPointers } from "./pointers";
import type { Shape } from "./shapes";
import type { Viewport } from "./viewport";

const t = defineMessages({ photo: ["The photo", "照片"] });

interface Props extends PointerHandlers {
  photo: Photo;
  viewport: Viewport;
  shapes: Shape[];
  brightness?: number;
  cursor?: string;
}

/** The previous photo's canvases, for reuse: allocating new ones is the slowest part of showing a photo. */
let pooledContexts: [CanvasRenderingContext2D, CanvasRenderingContext2D] | undefined;

/** The photo and its overlay are two canvases, so that dragging a corner never redraws the photo. */
export function PhotoCanvas(props: Props) {
  const { photo, viewport, brightness = 1, cursor = "grab" } = props;
  const surface = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  const repaint = useRef(() => {});

  useLayoutEffect(() => {
    const container = surface.current;
    if (!container) return;
    const [photoLayer, shapeLayer] = pooledContexts ?? [createLayer(), createLayer()];
    pooledContexts = undefined;
    container.append(photoLayer.canvas, shapeLayer.canvas);
    let frame = 0;
    let drawnView = -1;
    let drawnShapes: Shape[] | undefined;
    const draw = () => {
      cancelAnimationFrame(frame);
      frame = 0;
      if (drawnView !== viewport.version()) {
        drawnView = viewport.version();
        drawnShapes = undefined;
        clear(shapeLayer, viewport);
        clear(photoLayer, viewport);
        drawPhoto(photoLayer, photo, viewport);
        // Expose the photo's scale and offset to browser tests and benchmarks.
        container.dataset.view = [viewport.scale, ...viewport.offset].join(" ");
      }
      paintShapes(shapeLayer, viewport, latest.current.shapes, drawnShapes);
      drawnShapes = latest.current.shapes;
    };
    repaint.current = () => {
      frame ||= requestAnimationFrame(draw);
    };
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = container;
      if (drawnView >= 0 && width === viewport.screen.width && height === viewport.screen.height) return;
      viewport.resize({ width, height });
      draw();
    };
    measure();
    const sizes = new ResizeObserver(measure);
    sizes.observe(container);
    const cleanups = [
      viewport.subscribe(repaint.current),
      watchPointers(container, viewport, () => latest.current),
    ];
    return () => {
      cancelAnimationFrame(frame);
      sizes.disconnect();
      pooledContexts = [photoLayer, shapeLayer];
      for (const stop of cleanups) stop();
    };
  }, [photo, viewport]);

  useLayoutEffect(() => {
    latest.current = props;
    repaint.current();
  });

  const style = { cursor, "--filter": brightness === 1 ? "none" : `brightness(${brightness})` };
  return <div ref={surface} className="photo-canvas" role="img" aria-label={t("photo")} style={style} />;
}

function createLayer(): CanvasRenderingContext2D {
  return document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
}

function clear(context: CanvasRenderingContext2D, { screen }: Viewport): void {
  const [width, height] = [
    Math.round(screen.width * devicePixelRatio),
    Math.round(screen.height * devicePixelRatio),
  ];
  if (context.canvas.width !== width || context.canvas.height !== height)
    Object.assign(context.canvas, { width, height });
  else context.clearRect(0, 0, width, height);
}

function drawPhoto(context: CanvasRenderingContext2D, photo: Photo, viewport: Viewport): void {
  const [x, y] = viewport.offset;
  const scale = viewport.scale * devicePixelRatio;
  const whole = { x: 0, y: 0, width: photo.width, height: photo.height };
  photo.draw(context, whole, {
    x: x * devicePixelRatio,
    y: y * devicePixelRatio,
    width: photo.width * scale,
    height: photo.height * scale,
  });
}
