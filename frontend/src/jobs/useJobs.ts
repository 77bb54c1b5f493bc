import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { type Api, answer, api, queries } from "../api/client";

export function unfinished(job: Api["Job"]): boolean {
  return job.state === "queued" || job.state === "running";
}

/** A project's newest jobs of a kind, watched while they run. When one ends, all else is fetched again. */
export function useJobs(projectId: number, kind: string, limit: number) {
  const jobs = useQuery({
    queryKey: ["jobs", projectId, kind],
    queryFn: async () => {
      const params = { path: { project_id: projectId }, query: { kind, limit } };
      return (await answer(api.GET("/api/projects/{project_id}/jobs", { params }))).results;
    },
    refetchInterval: (query) => (query.state.data?.some(unfinished) ? 700 : 10_000),
  });
  const ended = jobs.data
    ?.map((job) => (unfinished(job) ? "" : job.id))
    .filter(Boolean)
    .join();
  const known = useRef(ended);
  useEffect(() => {
    if (known.current !== undefined && known.current !== ended) void queries.invalidateQueries();
    known.current = ended;
  }, [ended]);
  return jobs;
}
