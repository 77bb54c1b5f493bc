import { useQuery } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";
import { term } from "../language/terms";

export function nameOf(number: number): string {
  return number ? term("version", { number }) : term("pretrained");
}

/** A project's model versions, and the number of the active one; 0 is the pretrained model. */
export function useVersions(projectId: number) {
  const versions = useQuery({
    queryKey: ["models", projectId],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/models", inProject(projectId))),
    refetchInterval: 30_000,
  });
  return { versions, active: versions.data?.find((version) => version.active)?.number ?? 0 };
}
