import "./photo.css";
import { useLayoutEffect, useRef } from "react";
import { words } from "../language/words";
import type { Mark } from "./marks";
import { paintMarks } from "./overlay";
import type { Photo } from "./photo";
import { type Handlers, watchPointers } from "./pointers";
import type { Viewport } from "./viewport";

const t = words({ photo: ["The photo", "照片"] });

interface Props extends Handlers {
  photo: Photo;
  viewport: Viewport;
  marks: Mark[];
  brightness?: number;
  cursor?: string;
}

/** The last photo's canvases. Getting the memory for new ones is the slowest part of showing the next. */
let spare: [CanvasRenderingContext2D, CanvasRenderingContext2D] | undefined;

/** The photo and its overlay are two canvases, so that dragging a corner never redraws the photo. */
export function PhotoCanvas(props: Props) {
  const { photo, viewport, brightness = 1, cursor = "grab" } = props;
  const surface = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  const repaint = useRef(() => {});

  useLayoutEffect(() => {
    const holder = surface.current;
    if (!holder) return;
    const [below, above] = spare ?? [layer(), layer()];
    spare = undefined;
    holder.append(below.canvas, above.canvas);
    let frame = 0;
    let drawnView = -1;
    let drawnMarks: Mark[] | undefined;
    const draw = () => {
      cancelAnimationFrame(frame);
      frame = 0;
      if (drawnView !== viewport.version()) {
        drawnView = viewport.version();
        drawnMarks = undefined;
        clear(above, viewport);
        clear(below, viewport);
        drawPhoto(below, photo, viewport);
        // Where the photo lies on the screen, for whoever drives the page by script.
        holder.dataset.view = [viewport.scale, ...viewport.offset].join(" ");
      }
      paintMarks(above, viewport, latest.current.marks, drawnMarks);
      drawnMarks = latest.current.marks;
    };
    repaint.current = () => {
      frame ||= requestAnimationFrame(draw);
    };
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = holder;
      if (drawnView >= 0 && width === viewport.screen.width && height === viewport.screen.height) return;
      viewport.resize({ width, height });
      draw();
    };
    measure();
    const sizes = new ResizeObserver(measure);
    sizes.observe(holder);
    const stops = [
      viewport.subscribe(repaint.current),
      watchPointers(holder, viewport, () => latest.current),
    ];
    return () => {
      cancelAnimationFrame(frame);
      sizes.disconnect();
      spare = [below, above];
      for (const stop of stops) stop();
    };
  }, [photo, viewport]);

  useLayoutEffect(() => {
    latest.current = props;
    repaint.current();
  });

  const style = { cursor, "--filter": brightness === 1 ? "none" : `brightness(${brightness})` };
  return <div ref={surface} className="photo-canvas" role="img" aria-label={t("photo")} style={style} />;
}

function layer(): CanvasRenderingContext2D {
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
