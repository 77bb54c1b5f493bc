/** Low-confidence characters ("doubts") and their alternatives. Indexes count code points, as on the server. */

import type { Api } from "../api/client";

export type Doubt = Api["Doubt"];

export interface Alternative {
  index: number;
  character: string;
}

export const MAX_ALTERNATIVES = 6;

/** Return the doubts that remain after one contiguous edit of the text, with updated indexes. */
export function doubtsAfterEdit(doubts: Doubt[], before: string, after: string): Doubt[] {
  const [old, now] = [[...before], [...after]];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return doubts.flatMap((doubt) => {
    if (doubt.index < head) return [doubt];
    return doubt.index >= old.length - tail
      ? [{ ...doubt, index: doubt.index + now.length - old.length }]
      : [];
  });
}

/** List the alternatives that get a number key, divided evenly among the doubts and in text order. */
export function listAlternatives(doubts: Doubt[]): Alternative[] {
  const each = Math.max(1, Math.floor(MAX_ALTERNATIVES / doubts.length));
  const choices = doubts.flatMap(({ index, alternatives }) =>
    [...alternatives].slice(0, each).map((character) => ({ index, character })),
  );
  return choices.slice(0, MAX_ALTERNATIVES);
}

export function withAlternative(text: string, { index, character }: Alternative): string {
  return [...text].with(index, character).join("");
}
