import { useQuery } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";

export function useProject(id: number) {
  return useQuery({
    queryKey: ["project", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}", inProject(id))),
    staleTime: 30_000,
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

export function useWaiting(id: number, enabled = true) {
  return useQuery({
    queryKey: ["waiting", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/waiting", inProject(id))),
    enabled,
    staleTime: 500,
    refetchInterval: 15_000,
  });
}
