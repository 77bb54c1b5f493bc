import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { queries } from "./client";
import { forgetUnconfirmed } from "./idempotency";

/** A change on the server, after which everything on show is fetched again: also if it seemed to fail. */
export function useChange<Input = void, Result = unknown>(
  change: (input: Input) => Promise<Result>,
  then?: (result: Result) => void,
) {
  return useMutation({
    mutationFn: change,
    onSuccess: async (result) => {
      forgetUnconfirmed();
      await queries.invalidateQueries();
      then?.(result);
    },
    onError: () => void queries.invalidateQueries(),
  });
}

export function usePages<Row>(
  queryKey: unknown[],
  fetchPage: (before: number | undefined) => Promise<{ results: Row[]; next: number | null }>,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page.next ?? undefined,
    select: (data) => data.pages.flatMap((page) => page.results),
  });
}
