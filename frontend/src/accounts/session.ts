import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { type Api, type ApiError, answer, api, queries } from "../api/client";

export function useSession() {
  return useQuery({
    queryKey: ["session"],
    queryFn: () => answer(api.GET("/api/session")),
    staleTime: 60_000,
  });
}

/** Forget what was fetched for whoever was signed in before. */
export function enter(session: Api["Session"]): void {
  queries.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" });
  queries.setQueryData(["session"], session);
}

/**
 * For a request that spends a link and signs in. If an earlier try went through and only its answer was lost,
 * the link is now refused, but the chosen password works.
 */
export function useSpendLink() {
  const answerLost = useRef(false);
  return (request: Promise<Api["Session"]>, body: Api["CredentialsRequest"]) =>
    request.catch((error: ApiError) => {
      answerLost.current ||= error.passing;
      if (!(answerLost.current && error.status === 409)) throw error;
      return answer(api.POST("/api/session", { body })).catch(() => Promise.reject(error));
    });
}
