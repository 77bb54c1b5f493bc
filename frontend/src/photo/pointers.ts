/** Mouse, pen and touch on a photo: panning and zooming here, and all else handed on. */

import { between, distance, type Point } from "../geometry/points";
import type { Viewport } from "./viewport";

/** What becomes of a press. Points are in the image. */
export interface Gesture {
  drag?(point: Point): void;
  end(point: Point, dragged: boolean): void;
  /** A second finger came down, or the system took the pointer. */
  cancel?(): void;
}

export interface Handlers {
  /** Without a gesture, dragging pans. */
  press?(point: Point, event: PointerEvent): Gesture | undefined;
  hover?(point: Point | null, event: PointerEvent): void;
}

/** How far a press moves before it is a drag. A finger rolls a little as it taps. */
const DRAG_PIXELS = { mouse: 5, touch: 10 };

export function watchPointers(
  surface: HTMLElement,
  viewport: Viewport,
  handlers: () => Handlers,
): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const down = new Map<number, Point>();
  let active: { gesture: Gesture; from: Point; dragged: boolean } | null = null;

  const place = (event: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const cancel = () => {
    active?.gesture.cancel?.();
    active = null;
  };

  function press(event: PointerEvent) {
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, place(event));
    cancel();
    if (down.size > 1 || event.button !== 0 || event.altKey) return;
    const gesture = handlers().press?.(viewport.toImage(place(event)), event);
    if (gesture) active = { gesture, from: place(event), dragged: false };
  }

  function move(event: PointerEvent) {
    const [before, now] = [down.get(event.pointerId), place(event)];
    if (!before) return handlers().hover?.(viewport.toImage(now), event);
    down.set(event.pointerId, now);
    const slack = DRAG_PIXELS[event.pointerType === "touch" ? "touch" : "mouse"];
    if (active) active.dragged ||= distance(active.from, now) > slack;
    if (active?.gesture.drag) return active.dragged ? active.gesture.drag(viewport.toImage(now)) : undefined;
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    viewport.pan((now[0] - before[0]) / down.size, (now[1] - before[1]) / down.size);
    if (other) viewport.zoom(distance(now, other) / (distance(before, other) || 1), between(now, other, 0.5));
  }

  function release(event: PointerEvent) {
    down.delete(event.pointerId);
    if (event.type === "pointercancel") return cancel();
    const ended = active;
    active = null;
    ended?.gesture.end(viewport.toImage(ended.dragged ? place(event) : ended.from), ended.dragged);
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    viewport.zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 450), place(event));
  }

  surface.addEventListener("pointerdown", press, options);
  surface.addEventListener("pointermove", move, options);
  surface.addEventListener("pointerup", release, options);
  surface.addEventListener("pointercancel", release, options);
  surface.addEventListener("pointerleave", (event) => handlers().hover?.(null, event), options);
  surface.addEventListener("wheel", wheel, options);
  // Gestures decide where the focus goes, and the right button pans.
  for (const name of ["mousedown", "contextmenu"])
    surface.addEventListener(name, (event) => event.preventDefault(), options);
  return () => stop.abort();
}
