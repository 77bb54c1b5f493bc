import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { type Api, api, queryClient, unwrap } from "../api/client";

export function isUnfinished(job: Api["Job"]): boolean {
  return job.state === "queued" || job.state === "running";
}

/** Poll a project's newest jobs of a kind. When one ends, all other queries are refetched. */
export function useJobs(projectId: number, kind: string, limit: number) {
  const jobs = useQuery({
    queryKey: ["jobs", projectId, kind],
    queryFn: async () => {
      const params = { path: { project_id: projectId }, query: { kind, limit } };
      return (await unwrap(api.GET("/api/projects/{project_id}/jobs", { params }))).results;
    },
    refetchInterval: (query) => (query.state.data?.some(isUnfinished) ? 700 : 10_000),
  });
  const ended = jobs.data
    ?.map((job) => (isUnfinished(job) ? "" : job.id))
    .filter(Boolean)
    .join();
  const known = useRef(ended);
  useEffect(() => {
    if (known.current !== undefined && known.current !== ended) void queryClient.invalidateQueries();
    known.current = ended;
  }, [ended]);
  return jobs;
}
