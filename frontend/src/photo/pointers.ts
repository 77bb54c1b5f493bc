/** Mouse, pen and touch input on a photo. Panning and zooming are handled here, and the rest by `PointerHandlers`. */

import { distance, lerp, type Point } from "../geometry/points";
import type { Viewport } from "./viewport";

/** The handlers for one press, from pointer down to pointer up. Points are in image coordinates. */
export interface Gesture {
  drag?(point: Point): void;
  end(point: Point, dragged: boolean): void;
  /** A second finger touched the screen, or the system cancelled the pointer. */
  cancel?(): void;
}

export interface PointerHandlers {
  /** If this returns no gesture, dragging pans the photo. */
  press?(point: Point, event: PointerEvent): Gesture | undefined;
  hover?(point: Point | null, event: PointerEvent): void;
}

/** How far a press must move to count as a drag. A finger moves a little during a tap. */
const DRAG_PIXELS = { mouse: 5, touch: 10 };

export function watchPointers(
  surface: HTMLElement,
  viewport: Viewport,
  handlers: () => PointerHandlers,
): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const pointersDown = new Map<number, Point>();
  let active: { gesture: Gesture; from: Point; dragged: boolean } | null = null;

  const position = (event: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const cancel = () => {
    active?.gesture.cancel?.();
    active = null;
  };

  function press(event: PointerEvent) {
    surface.setPointerCapture(event.pointerId);
    pointersDown.set(event.pointerId, position(event));
    cancel();
    if (pointersDown.size > 1 || event.button !== 0 || event.altKey) return;
    const gesture = handlers().press?.(viewport.toImage(position(event)), event);
    if (gesture) active = { gesture, from: position(event), dragged: false };
  }

  function move(event: PointerEvent) {
    const [before, now] = [pointersDown.get(event.pointerId), position(event)];
    if (!before) return handlers().hover?.(viewport.toImage(now), event);
    pointersDown.set(event.pointerId, now);
    const threshold = DRAG_PIXELS[event.pointerType === "touch" ? "touch" : "mouse"];
    if (active) active.dragged ||= distance(active.from, now) > threshold;
    if (active?.gesture.drag) return active.dragged ? active.gesture.drag(viewport.toImage(now)) : undefined;
    const other = [...pointersDown].find(([id]) => id !== event.pointerId)?.[1];
    viewport.pan((now[0] - before[0]) / pointersDown.size, (now[1] - before[1]) / pointersDown.size);
    if (other) viewport.zoom(distance(now, other) / (distance(before, other) || 1), lerp(now, other, 0.5));
  }

  function release(event: PointerEvent) {
    pointersDown.delete(event.pointerId);
    if (event.type === "pointercancel") return cancel();
    const ended = active;
    active = null;
    ended?.gesture.end(viewport.toImage(ended.dragged ? position(event) : ended.from), ended.dragged);
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel event with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    viewport.zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 450), position(event));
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
