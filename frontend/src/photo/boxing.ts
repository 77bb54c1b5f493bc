import { bounds, corners, inside, type Point, type Size } from "../geometry/points";
import type { Gesture } from "./pointers";

/** A press that drags an upright box within the photo. `show` follows the drag, and `done` gets the box. */
export function boxing(photo: Size, show: (box: Point[] | null) => void, done: (box: Point[]) => void) {
  return (from: Point): Gesture => {
    const boxTo = (to: Point) => corners(bounds([inside(from, photo), inside(to, photo)]));
    return {
      drag: (to) => show(boxTo(to)),
      cancel: () => show(null),
      end: (to, dragged) => dragged && done(boxTo(to)),
    };
  };
}
