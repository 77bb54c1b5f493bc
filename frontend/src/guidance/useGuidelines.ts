import { useQuery } from "@tanstack/react-query";
import { api, projectParams, queryClient, unwrap } from "../api/client";

/** The versions that were closed on this page, which the server may not know of yet. */
const closed = new Set<string>();

export function useGuidelines(projectId: number) {
  const queryKey = ["guidelines", projectId];
  const query = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/guidelines", projectParams(projectId))),
    // So a change shows when a task opens, and never in the middle of one.
    staleTime: 60_000,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const { is_new, version = "" } = query.data ?? {};
  const isNew = !!is_new && !closed.has(`${projectId} ${version}`);
  const markSeen = () => {
    if (!isNew) return;
    closed.add(`${projectId} ${version}`);
    queryClient.setQueryData(queryKey, { ...query.data, is_new: false });
    // If this fails, they open once more.
    api
      .PUT("/api/projects/{project_id}/guidelines/seen", { ...projectParams(projectId), body: { version } })
      .catch(() => {});
  };
  return { query, isNew, markSeen };
}
