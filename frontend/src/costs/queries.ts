import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";

/** A range of dates. With neither end given, it means the current pay period. */
export interface DateRange {
  first_day?: string;
  last_day?: string;
}

export function usePayroll(projectId: number, days: DateRange = {}) {
  return useQuery({
    queryKey: ["payroll", projectId, days],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/payroll", {
          params: { path: { project_id: projectId }, query: days },
        }),
      ),
    placeholderData: keepPreviousData,
  });
}
