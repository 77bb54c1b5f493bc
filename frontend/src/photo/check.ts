/** Asking the server whether a photo may still be shown, and which copy of it. */

import { useEffect, useEffectEvent, useState } from "react";
import { type Api, ApiError, answer, api, unreachable } from "../api/client";
import { usePhoto } from "./photo";
import { rememberOwnBlurs } from "./useOwnBlurs";

const EVERY_MS = 30_000;
const PATIENCE_MS = 10_000;

/** The photo as it is now, or null if the caller may no longer see it. Rejects if the server gives no answer. */
export async function checkPhoto({ key }: Api["Photo"]): Promise<Api["Photo"] | null> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const photo = await answer(
      api.GET("/api/photos/{key}", { params: { path: { key } }, cache: "no-store", signal }),
    );
    if (photo?.key !== key) throw unreachable();
    rememberOwnBlurs(photo);
    return photo;
  } catch (error) {
    if (error instanceof ApiError && !error.passing) return null;
    throw error;
  }
}

/** Calls `check` now and then while the page is in view, and with true when the tab or the network comes back. */
export function whenDue(check: (cameBack: boolean) => void): () => void {
  const stop = new AbortController();
  const ifInView = (cameBack: boolean) => () => document.hidden || check(cameBack);
  window.addEventListener("online", ifInView(true), { signal: stop.signal });
  document.addEventListener("visibilitychange", ifInView(true), { signal: stop.signal });
  const timer = setInterval(ifInView(false), EVERY_MS);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}

/**
 * `usePhoto` for a photo that stays open, outside a task queue. It follows changes to the blurs, has no data once
 * the photo is gone, and calls `onChange` after either.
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
  useEffect(() => whenDue(() => check()), []);
  return { data: now ? photo.data : undefined, error: photo.error, refetch: photo.refetch };
}
