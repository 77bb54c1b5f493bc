import { type RefObject, useState } from "react";
import { maskFromStroke, thinned } from "../geometry/drawing";
import { clampPoint, contains, corners, type Point } from "../geometry/points";
import type { Gesture } from "../photo/pointers";
import type { Viewport } from "../photo/viewport";
import { blurFocusedElement } from "../work/shortcuts";
import type { KeywordState } from "./keywordState";
import type { useNameReader } from "./useNameReader";

/** The brush's radius in screen pixels. */
const BRUSH_RADIUS = 20;
/** A phone's keyboard stays down this long after a stroke, in case the model makes it unnecessary. */
const KEYBOARD_AFTER_MS = 1500;

/** Turn presses on the photo into taps and strokes. Returns the handler, and the area of a stroke in progress. */
export function usePointing(
  state: KeywordState,
  reader: ReturnType<typeof useNameReader>,
  viewport: Viewport,
  field: RefObject<HTMLInputElement | null>,
) {
  const [activeMask, setActiveMask] = useState<Point[] | null>(null);
  const focus = () => field.current?.focus();
  const { image } = viewport;
  const inPhoto = (point: Point) => clampPoint(point, image);

  const stroke = async (path: Point[], area: Point[], byTouch: boolean) => {
    const prompt = state.stroke(thinned(path), area);
    if (!byTouch || reader.help !== "ready") focus();
    setTimeout(() => state.pending === prompt && focus(), KEYBOARD_AFTER_MS);
    if (await reader.read(prompt)) focus();
  };
  const tap = (point: Point, byTouch: boolean) => {
    const { text, mask } = state.current;
    // On a phone, a tap on the photo in the middle of a keyword only closes the keyboard.
    const closesKeyboard = byTouch && document.activeElement === field.current && (text || mask);
    const onPhoto = contains(corners({ x: 0, y: 0, width: image.width, height: image.height }), point);
    if (byTouch) blurFocusedElement();
    else focus();
    if (onPhoto && !closesKeyboard) void reader.read(state.tap(point));
  };
  const press = (from: Point, { pointerType }: PointerEvent): Gesture => {
    const path = [inPhoto(from)];
    const maskTo = (to: Point) => {
      path.push(inPhoto(to));
      return maskFromStroke(path, Math.max(BRUSH_RADIUS / viewport.scale, 2)).map(inPhoto);
    };
    return {
      drag: (to) => setActiveMask(maskTo(to)),
      cancel: () => setActiveMask(null),
      end: (to, dragged) => {
        setActiveMask(null);
        if (dragged) void stroke(path, maskTo(to), pointerType === "touch");
        else tap(to, pointerType === "touch");
      },
    };
  };
  return { press, activeMask };
}
