import { useQuery } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";

export function useProject(id: number) {
  return useQuery({
    queryKey: ["project", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}", inProject(id))),
  });
}

export function useProgress(id: number) {
  return useQuery({
    queryKey: ["progress", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/progress", inProject(id))),
  });
}

export function useMembers(id: number) {
  return useQuery({
    queryKey: ["members", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/members", inProject(id))),
  });
}
