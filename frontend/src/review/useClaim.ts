import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";
import { type Api, answer, api, inProject, queries } from "../api/client";
import type { KeptMarks } from "./keptMarks";

const EMPTY_POLL_MS = 10_000;
export const VERDICT_KEY = ["verdict"];

/** The item that the reviewer holds. Leaving gives it back, unless it has marks or its verdict is on its way. */
export function useClaim(projectId: number, queue: Api["ReviewQueueName"], kept: KeptMarks) {
  const asking = useRef<Promise<unknown>>(Promise.resolve());
  const claim = useQuery({
    queryKey: ["review", projectId, queue],
    queryFn: () => {
      const reply = answer(
        api.POST("/api/projects/{project_id}/review", { ...inProject(projectId), body: { queue } }),
      );
      asking.current = reply;
      return reply;
    },
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    refetchInterval: (query) => (query.state.data?.item ? false : EMPTY_POLL_MS),
  });
  const giveBack = useEffectEvent(() => {
    const item = claim.data?.item;
    if ((item && kept.has(item)) || queries.isMutating({ mutationKey: VERDICT_KEY })) return;
    const send = () =>
      api
        .DELETE("/api/projects/{project_id}/review", { ...inProject(projectId), keepalive: true })
        .catch(() => {});
    // A claim that is still under way would take an item after this.
    asking.current.then(send, send);
  });
  useEffect(() => {
    const stop = new AbortController();
    window.addEventListener("pagehide", () => giveBack(), { signal: stop.signal });
    return () => {
      stop.abort();
      giveBack();
    };
  }, []);
  return claim;
}
