import { useMutation, useQuery } from "@tanstack/react-query";
import { type Api, answer, api, queries } from "../api/client";
import { showPhoto } from "./photo";

/** The blurs that this person has made in the open task, and may undo. */
export function useOwnBlurs({ key, url }: Api["Photo"]) {
  // The URL changes with the blurs, so one whose reply was lost is found once the photo shows it.
  const queryKey = ["own blurs", key, url];
  const ask = () => answer(api.GET("/api/photos/{key}", { params: { path: { key } } }));
  const state = useQuery({ queryKey, queryFn: ask, gcTime: 0, staleTime: Number.POSITIVE_INFINITY });
  const update = (changed: Api["CurrentPhoto"]) =>
    queries.setQueryData(queryKey.with(2, changed.url), changed);
  const undoing = useMutation({
    mutationFn: async (cover: string) => {
      const path = { key, cover };
      const refusal = await answer(
        api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path } }),
      ).catch((error: Error) => error);
      const changed = await ask();
      // It may be gone already: an admin undid it, or the reply to an earlier try was lost.
      if (refusal && changed.own_covers.some(({ id }) => id === cover)) throw refusal;
      await showPhoto(changed);
      update(changed);
    },
  });
  return { newest: state.data?.own_covers.at(-1)?.id, update, undoing };
}
