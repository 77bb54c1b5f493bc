import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";

/** With neither, the open period. */
export interface Days {
  first_day?: string;
  last_day?: string;
}

export function usePayroll(projectId: number, days: Days = {}) {
  return useQuery({
    queryKey: ["payroll", projectId, days],
    queryFn: () =>
      answer(
        api.GET("/api/projects/{project_id}/payroll", {
          params: { path: { project_id: projectId }, query: days },
        }),
      ),
    placeholderData: keepPreviousData,
  });
}
