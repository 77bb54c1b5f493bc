/** Checks with the server whether a photo may still be shown, and whether its blurs have changed. */

import { useEffect, useEffectEvent, useState } from "react";
import { type Api, ApiError, api, networkError, unwrap } from "../api/client";
import { usePhoto } from "./photo";
import { rememberOwnBlurs } from "./useOwnBlurs";

const CHECK_INTERVAL_MS = 30_000;
const TIMEOUT_MS = 10_000;

/** Return the photo's current URL, or null if the user may no longer see it. Rejects if the server is unreachable. */
export async function checkPhoto({ key }: Api["Photo"]): Promise<Api["Photo"] | null> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const photo = await unwrap(
      api.GET("/api/photos/{key}", { params: { path: { key } }, cache: "no-store", signal }),
    );
    if (photo?.key !== key) throw networkError();
    rememberOwnBlurs(photo);
    return photo;
  } catch (error) {
    if (error instanceof ApiError && !error.retryable) return null;
    throw error;
  }
}

/** Call `check` periodically while the page is visible, and with true when the tab or the network comes back. */
export function schedulePhotoChecks(check: (resumed: boolean) => void): () => void {
  const stop = new AbortController();
  const ifVisible = (resumed: boolean) => () => document.hidden || check(resumed);
  window.addEventListener("online", ifVisible(true), { signal: stop.signal });
  document.addEventListener("visibilitychange", ifVisible(true), { signal: stop.signal });
  const timer = setInterval(ifVisible(false), CHECK_INTERVAL_MS);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}

/**
 * `usePhoto` with periodic checks, for a photo outside a task queue. It follows changes to the blurs, has no
 * data once the photo is unavailable, and calls `onChange` after either.
 */
export function useCheckedPhoto(source: Api["Photo"], onChange?: () => unknown) {
  const [checked, setChecked] = useState<{ of: string; now: Api["Photo"] | null }>();
  const now = checked?.of === source.url ? checked.now : source;
  const photo = usePhoto(now ?? source);
  const check = useEffectEvent(async () => {
    const shown = now && (photo.data?.source ?? now);
    const found = await checkPhoto(source).catch(() => shown);
    if (found?.url === shown?.url) return;
    setChecked({ of: source.url, now: found });
    onChange?.();
  });
  useEffect(() => schedulePhotoChecks(() => check()), []);
  return { data: now ? photo.data : undefined, error: photo.error, refetch: photo.refetch };
}
