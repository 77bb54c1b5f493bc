import { useMutation, useQuery } from "@tanstack/react-query";
import { type Api, api, queryClient, unwrap } from "../api/client";
import { replaceCachedPhoto } from "./photo";

// Long enough to last from the check of a photo to the opening of its editor.
queryClient.setQueryDefaults(["own blurs"], { gcTime: 2000 });

/** The URL changes with the blurs, so a blur whose response was lost is found once the photo shows it. */
function queryKeyOf({ key, url }: Api["Photo"]) {
  return ["own blurs", key, url];
}

/** Cache a response that lists the user's blurs, so that `useOwnBlurs` need not request it again. */
export function rememberOwnBlurs(photo: Api["CurrentPhoto"]): void {
  queryClient.setQueryData(queryKeyOf(photo), photo);
}

/** The blurs that this person has made in the open task, and may undo. */
export function useOwnBlurs(photo: Api["Photo"]) {
  const { key } = photo;
  const fetchPhoto = () => unwrap(api.GET("/api/photos/{key}", { params: { path: { key } } }));
  const state = useQuery({
    queryKey: queryKeyOf(photo),
    queryFn: fetchPhoto,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const undoing = useMutation({
    mutationFn: async (cover: string) => {
      const path = { key, cover };
      const refusal = await unwrap(
        api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path } }),
      ).catch((error: Error) => error);
      const changed = await fetchPhoto();
      // It may be gone already: an admin undid it, or the response to an earlier attempt was lost.
      if (refusal && changed.own_covers.some(({ id }) => id === cover)) throw refusal;
      await replaceCachedPhoto(changed);
      rememberOwnBlurs(changed);
    },
  });
  return { newest: state.data?.own_covers.at(-1)?.id, undoing };
}
