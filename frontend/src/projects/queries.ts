import { useQuery } from "@tanstack/react-query";
import { api, projectParams, unwrap } from "../api/client";

export function useProject(id: number) {
  return useQuery({
    queryKey: ["project", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}", projectParams(id))),
    staleTime: 30_000,
    // An editor may stay open for hours, while an admin changes the fields.
    refetchInterval: 60_000,
  });
}

export function useProgress(id: number, enabled = true) {
  return useQuery({
    queryKey: ["progress", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/progress", projectParams(id))),
    enabled,
  });
}

export function useDashboard(id: number) {
  return useQuery({
    queryKey: ["dashboard", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/dashboard", projectParams(id))),
  });
}

export function useQuality(id: number) {
  return useQuery({
    queryKey: ["quality", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/quality", projectParams(id))),
  });
}

export function useMembers(id: number) {
  return useQuery({
    queryKey: ["members", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/members", projectParams(id))),
  });
}

export function usePendingWork(id: number, enabled = true) {
  return useQuery({
    queryKey: ["waiting", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/waiting", projectParams(id))),
    enabled,
    staleTime: 500,
    refetchInterval: 15_000,
  });
}
