import { bounds, clampPoint, corners, type Point, type Size } from "../geometry/points";
import type { Gesture } from "./pointers";

/**
 * Return a press handler that drags out an axis-aligned box. `show` gets it during the drag, and `done` at
 * the end.
 */
export function boxGesture(photo: Size, show: (box: Point[] | null) => void, done: (box: Point[]) => void) {
  return (from: Point): Gesture => {
    const boxTo = (to: Point) => corners(bounds([clampPoint(from, photo), clampPoint(to, photo)]));
    return {
      drag: (to) => show(boxTo(to)),
      cancel: () => show(null),
      end: (to, dragged) => dragged && done(boxTo(to)),
    };
  };
}
