import { useEffect, useEffectEvent } from "react";

/** Lets the photo load first; nobody points at anything sooner than this. */
const WARM_UP_AFTER_MS = 300;

/** Send the request that has the server load the model and the photo, soon after an editor opens. */
export function useWarmUp(send: () => unknown): void {
  const warmUp = useEffectEvent(send);
  useEffect(() => {
    const timer = setTimeout(warmUp, WARM_UP_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
}
