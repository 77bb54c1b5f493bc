import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, queries } from "../api/client";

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
