import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { queryClient } from "./client";
import { forgetUnconfirmed } from "./idempotency";

/**
 * A mutation that refetches all queries afterwards. It does so on failure too, since the write may have
 * succeeded.
 */
export function useRefreshingMutation<Input = void, Result = unknown>(
  change: (input: Input) => Promise<Result>,
  afterRefresh?: (result: Result) => void,
) {
  return useMutation({
    mutationFn: change,
    onSuccess: async (result) => {
      forgetUnconfirmed();
      await queryClient.invalidateQueries();
      afterRefresh?.(result);
    },
    onError: () => void queryClient.invalidateQueries(),
  });
}

const MAX_IDS = 100_000;

/** Apply a bulk action to any number of ids, in as many requests as the API's limit takes, and sum its counts. */
export async function inBatches(ids: number[], act: (batch: number[]) => Promise<{ count: number }>) {
  let count = 0;
  for (let start = 0; start < ids.length; start += MAX_IDS)
    count += (await act(ids.slice(start, start + MAX_IDS))).count;
  return { count };
}

export function usePagedQuery<Row>(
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
