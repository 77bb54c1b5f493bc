/** Comparing and joining two versions of the work on one task. */

import type { Api } from "../api/client";

type Labels = Api["Labels"];

interface Item {
  text?: string;
  illegible?: boolean;
  right?: boolean;
  points?: number[][];
  mask?: number[][] | null;
}

/** Equal for items that a person would call the same. The server trims text and fills in defaults. */
function fingerprint({ text = "", illegible = false, right, points, mask }: Item): string {
  return JSON.stringify([text.trim(), illegible, right, (points ?? mask ?? []).flat().map(Math.round)]);
}

/** The lines, keywords or boxes that pass the test. The weak editor's empty field is no keyword. */
function only({ lines, keywords, boxes }: Labels, wanted: (item: Item) => boolean): Labels {
  return {
    lines: lines?.filter(wanted),
    keywords: keywords?.filter((one) => (one.text.trim() || one.mask) && wanted(one)),
    boxes: boxes?.filter(wanted),
  };
}

export function itemsOf(labels: Labels): Item[] {
  const { lines = [], keywords = [], boxes = [] } = only(labels, () => true);
  return [...lines, ...keywords, ...boxes];
}

export function sameWork(a: Labels, b: Labels): boolean {
  return itemsOf(a).map(fingerprint).join() === itemsOf(b).map(fingerprint).join();
}

/** The labels, split into what `other` lacks and what it has too. */
export function compared(labels: Labels, other: Labels): { own: Labels; shared: Labels } {
  const known = new Set(itemsOf(other).map(fingerprint));
  return {
    own: only(labels, (item) => !known.has(fingerprint(item))),
    shared: only(labels, (item) => known.has(fingerprint(item))),
  };
}

/** Every line or keyword of either version, once. Null for a confirm task, whose answers exclude each other. */
export function joined(first: Labels, second: Labels): Labels | null {
  const { lines, keywords } = only(first, () => true);
  const { own } = compared(second, first);
  if (lines) return { ...first, lines: [...lines, ...(own.lines ?? [])] };
  return keywords ? { ...first, keywords: [...keywords, ...(own.keywords ?? [])] } : null;
}
