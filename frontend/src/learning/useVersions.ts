import { useQuery } from "@tanstack/react-query";
import { api, projectParams, unwrap } from "../api/client";

/** A project's model versions, and the number of the active one; 0 is the pretrained model. */
export function useVersions(projectId: number) {
  const versions = useQuery({
    queryKey: ["models", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/models", projectParams(projectId))),
    refetchInterval: 30_000,
  });
  return { versions, active: versions.data?.find((version) => version.active)?.number ?? 0 };
}
