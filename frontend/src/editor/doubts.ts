/** Low-confidence characters ("doubts"). Indexes count code points, as on the server. */

import type { Api } from "../api/client";
import { sharedEnds } from "./choices";

export type Doubt = Api["Doubt"];

/** Return the doubts that remain after one contiguous edit of the text, with updated indexes. */
export function doubtsAfterEdit(doubts: Doubt[], before: string, after: string): Doubt[] {
  const [old, now] = [[...before], [...after]];
  const { head, tail } = sharedEnds(old, now);
  return doubts.flatMap((doubt) => {
    if (doubt.index < head) return [doubt];
    return doubt.index >= old.length - tail
      ? [{ ...doubt, index: doubt.index + now.length - old.length }]
      : [];
  });
}
