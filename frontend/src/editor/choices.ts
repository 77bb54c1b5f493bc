/** The corrections of a line that are one key away: other readings of the whole line, then other characters. */

import type { Api } from "../api/client";

export const MAX_CHOICES = 6;

export interface Choice {
  /** The line's text after this choice. */
  text: string;
  /** Set if the choice replaces one doubtful character. */
  swap?: { index: number; character: string };
}

/** Return the other readings that are worth a key: those that are not blank, repeated or the text itself. */
export function otherReadings(text: string, alternatives: string[]): string[] {
  return [...new Set(alternatives)].filter((other) => other.trim() && other !== text).slice(0, MAX_CHOICES);
}

type Offered = Required<Pick<Api["Line"], "text" | "alternatives" | "doubts">>;

/** List the choices in the order of their number keys. */
export function listChoices({ text, alternatives, doubts }: Offered): Choice[] {
  const characters = [...text];
  const swaps = doubts
    .filter(({ index }) => index < characters.length)
    .flatMap(({ index, alternatives }) => [...alternatives].map((character) => ({ index, character })))
    .map((swap) => ({ text: characters.with(swap.index, swap.character).join(""), swap }))
    .filter((choice) => !alternatives.includes(choice.text));
  return [...alternatives.map((other) => ({ text: other })), ...swaps].slice(0, MAX_CHOICES);
}

/** Count the characters that two texts share at their start, and then at their end. */
export function sharedEnds(a: string[], b: string[]): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Split a reading into the part that differs from `text`, and what is around it. */
export function difference(text: string, reading: string): [before: string, changed: string, after: string] {
  const characters = [...reading];
  const { head, tail } = sharedEnds([...text], characters);
  const end = characters.length - tail;
  const part = (from: number, to?: number) => characters.slice(from, to).join("");
  return [part(0, head), part(head, end), part(end)];
}
