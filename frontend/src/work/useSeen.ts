/** Keeps a key press or a click that was meant for one photo from finishing the next. */

import { useEffect, useRef } from "react";

/** Nobody judges a photo in less, and the second press of a quick pair comes sooner. */
const GLANCE_MS = 350;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 30;

/** Until something has been finished, no press can be left over from it. */
let finishedAny = false;

/**
 * Returns `seen`, to be asked by whatever would finish the photo: whether it has been on the screen for a glance.
 * Each no starts the glance again, so that hammering on a key accepts nothing. Somebody who has `worked` on the
 * photo has seen it, however fast they were.
 */
export function useSeen(shown = true): (worked?: boolean) => boolean {
  const since = useRef<number | null>(null);
  useEffect(() => {
    if (!shown) return;
    // Presses that queued up while the page was busy are handled before this frame.
    const frame = requestAnimationFrame(() => {
      since.current = performance.now();
    });
    return () => {
      cancelAnimationFrame(frame);
      since.current = null;
    };
  }, [shown]);
  return (worked = false) => {
    const now = performance.now();
    const seen = worked || !finishedAny || (since.current !== null && now - since.current >= GLANCE_MS);
    if (seen) finishedAny = true;
    else since.current &&= now;
    return seen;
  };
}

/** For a button that lies over the photo: the second half of a double click or tap would draw on the next one. */
export function ignoreSecondClick({ clientX, clientY }: { clientX: number; clientY: number }): void {
  const swallow = (event: MouseEvent) => {
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > DOUBLE_CLICK_PIXELS) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MS) };
  for (const name of ["pointerdown", "mousedown", "click"] as const)
    window.addEventListener(name, swallow, options);
}
