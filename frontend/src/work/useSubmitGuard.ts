/** Keeps a key press or a click that was meant for one photo from submitting the next. */

import { useEffect, useRef } from "react";

/** Nobody judges a photo in less time, while an accidental second press comes sooner. */
const MIN_VIEW_MS = 350;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 30;

/** Before the first submit, no press can be left over from a previous photo. */
let finishedAny = false;

/**
 * Return a function that says whether a submit may go ahead: the photo must have been visible for
 * `MIN_VIEW_MS`, unless the user has `edited` it. Each refusal restarts the timer, so that hammering a key
 * submits nothing.
 */
export function useSubmitGuard(shown = true): (edited?: boolean) => boolean {
  const shownAt = useRef<number | null>(null);
  useEffect(() => {
    if (!shown) return;
    // Presses that queued up while the page was busy are handled before this frame.
    const frame = requestAnimationFrame(() => {
      shownAt.current = performance.now();
    });
    return () => {
      cancelAnimationFrame(frame);
      shownAt.current = null;
    };
  }, [shown]);
  return (edited = false) => {
    const now = performance.now();
    const seen = edited || !finishedAny || (shownAt.current !== null && now - shownAt.current >= MIN_VIEW_MS);
    if (seen) finishedAny = true;
    else shownAt.current &&= now;
    return seen;
  };
}

/**
 * Swallow the second half of a double click or tap on a button over the photo, which would draw on the next
 * photo.
 */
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
