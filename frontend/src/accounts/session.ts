import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { type Api, type ApiError, api, queryClient, unwrap } from "../api/client";

export function useSession() {
  return useQuery({
    queryKey: ["session"],
    queryFn: () => unwrap(api.GET("/api/session")),
    staleTime: 60_000,
  });
}

/** Switch to a new session, and drop the data cached for the previous user. */
export function startSession(session: Api["Session"]): void {
  queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" });
  queryClient.setQueryData(["session"], session);
}

/**
 * Wrap a request that uses up a one-time link and signs in. If an earlier attempt succeeded and only its
 * response was lost, the link is now refused, so this signs in with the chosen password instead.
 */
export function useSignInByLink() {
  const responseLost = useRef(false);
  return (request: Promise<Api["Session"]>, body: Api["CredentialsRequest"]) =>
    request.catch((error: ApiError) => {
      responseLost.current ||= error.retryable;
      if (!(responseLost.current && error.status === 409)) throw error;
      return unwrap(api.POST("/api/session", { body })).catch(() => Promise.reject(error));
    });
}
