/** The characters that the model doubts. Places count Unicode characters, as the server's do. */

import type { Api } from "../api/client";

export type Doubt = Api["Doubt"];

export interface Choice {
  index: number;
  character: string;
}

export const MAX_CHOICES = 6;

/** The doubts that are left, in their new places, once the text has been edited in one spot. */
export function afterEdit(doubts: Doubt[], before: string, after: string): Doubt[] {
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

/** The alternatives that get a key: shared out among the doubts, and in the order of the text. */
export function choicesOf(doubts: Doubt[]): Choice[] {
  const each = Math.max(1, Math.floor(MAX_CHOICES / doubts.length));
  const choices = doubts.flatMap(({ index, alternatives }) =>
    [...alternatives].slice(0, each).map((character) => ({ index, character })),
  );
  return choices.slice(0, MAX_CHOICES);
}

export function withChoice(text: string, { index, character }: Choice): string {
  return [...text].with(index, character).join("");
}
