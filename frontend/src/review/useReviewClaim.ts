import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Api, api, projectParams, queryClient, unwrap } from "../api/client";
import type { ReviewDraftStore } from "./reviewDraftStore";

const EMPTY_POLL_MS = 10_000;
export const VERDICT_KEY = ["verdict"];

/** Claim a review item. Leaving the page releases it, unless it has marks or its verdict is being sent. */
export function useReviewClaim(
  projectId: number,
  queue: Api["ReviewQueueName"],
  draftStore: ReviewDraftStore,
) {
  const pendingClaim = useRef<Promise<unknown>>(Promise.resolve());
  const claim = useQuery({
    queryKey: ["review", projectId, queue],
    queryFn: () => {
      const response = unwrap(
        api.POST("/api/projects/{project_id}/review", { ...projectParams(projectId), body: { queue } }),
      );
      pendingClaim.current = response;
      return response;
    },
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    refetchInterval: (query) => (query.state.data?.item ? false : EMPTY_POLL_MS),
  });
  const release = useEffectEvent(() => {
    const item = claim.data?.item;
    if ((item && draftStore.has(item)) || queryClient.isMutating({ mutationKey: VERDICT_KEY })) return;
    const send = () =>
      api
        .DELETE("/api/projects/{project_id}/review", { ...projectParams(projectId), keepalive: true })
        .catch(() => {});
    // Wait for any claim in flight, which would otherwise take an item after the release.
    pendingClaim.current.then(send, send);
  });
  useEffect(() => {
    const stop = new AbortController();
    window.addEventListener("pagehide", () => release(), { signal: stop.signal });
    return () => {
      stop.abort();
      release();
    };
  }, []);
  return claim;
}
