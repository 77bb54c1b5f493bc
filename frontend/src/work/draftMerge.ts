/** Compares and merges two drafts of the same task. */

import type { Api } from "../api/client";
import { mergedDescription, sameValues, type Values, valuesKey } from "../fields/definitions";
import { centre, contains, convexHull, type Point } from "../geometry/points";

type Labels = Api["Labels"];
type Line = Api["Line"];

interface Item {
  text?: string;
  illegible?: boolean;
  right?: boolean;
  fields?: Values;
  sign?: number | null;
  points?: number[][];
  mask?: number[][] | null;
}

/** Return a key that is equal for equivalent items, ignoring the server's trimming, rounding and defaults. */
function fingerprint({ text = "", illegible = false, right, points, mask, fields, sign }: Item): string {
  const place = (points ?? mask ?? []).flat().map(Math.round);
  return JSON.stringify([text.trim(), illegible, right, place, valuesKey(fields), sign ?? null]);
}

/** Keep the lines, keywords and boxes that pass `predicate`, and drop the weak editor's empty keyword. */
function filterLabels({ lines, keywords, boxes }: Labels, predicate: (item: Item) => boolean): Labels {
  return {
    lines: lines?.filter(predicate),
    keywords: keywords?.filter((one) => (one.text.trim() || one.mask) && predicate(one)),
    boxes: boxes?.filter(predicate),
  };
}

export function itemsOf(labels: Labels): Item[] {
  const { lines = [], keywords = [], boxes = [] } = filterLabels(labels, () => true);
  return [...lines, ...keywords, ...boxes];
}

export function sameLabels(a: Labels, b: Labels): boolean {
  const same = itemsOf(a).map(fingerprint).join() === itemsOf(b).map(fingerprint).join();
  return same && sameValues(a.photo_fields, b.photo_fields);
}

/** Split the labels into those that `other` lacks and those that it shares. */
export function diffLabels(labels: Labels, other: Labels): { own: Labels; shared: Labels } {
  const known = new Set(itemsOf(other).map(fingerprint));
  return {
    own: filterLabels(labels, (item) => !known.has(fingerprint(item))),
    shared: filterLabels(labels, (item) => known.has(fingerprint(item))),
  };
}

/** Whether two lines cover the same text in the photo, even if a box or its text was edited. */
function samePlace(a: Line, b: Line): boolean {
  const [one, other] = [a.points as Point[], b.points as Point[]];
  return contains(convexHull(one), centre(other)) && contains(convexHull(other), centre(one));
}

/** Drop unedited lines for which the other version has an edited line in the same place. */
function withoutSuperseded(lines: Line[], others: Line[]): Line[] {
  const edits = others.filter(({ status }) => status === "edited");
  return lines.filter((line) => line.status === "edited" || !edits.some((edit) => samePlace(line, edit)));
}

/** Give each line that both drafts have the same fields and sign in both, so that it isn't doubled. */
function withSharedDescriptions(first: Labels, second: Labels): [Labels, Labels] {
  if (!first.lines || !second.lines) return [first, second];
  const key = (line: Line) => fingerprint({ ...line, fields: {}, sign: null });
  const twins = new Map(second.lines.map((line) => [key(line), line]));
  const lines = first.lines.map((line) => {
    const twin = twins.get(key(line));
    return twin && fingerprint(twin) !== fingerprint(line)
      ? { ...line, ...mergedDescription(line, twin) }
      : line;
  });
  const shared = new Map(lines.map((line) => [key(line), line]));
  const values = (first.photo_fields ?? second.photo_fields) && {
    ...second.photo_fields,
    ...first.photo_fields,
  };
  return [
    { ...first, lines, ...(values && { photo_fields: values }) },
    { ...second, lines: second.lines.map((line) => shared.get(key(line)) ?? line) },
  ];
}

/**
 * Merge two drafts. A line that both edited differently appears twice. Returns null for a confirm task, whose
 * answers can't be combined.
 */
export function mergeLabels(one: Labels, other: Labels): Labels | null {
  const [first, second] = withSharedDescriptions(one, other);
  const { lines, keywords } = filterLabels(first, () => true);
  const added = diffLabels(second, first).own;
  if (keywords) return { ...first, keywords: [...keywords, ...(added.keywords ?? [])] };
  if (!lines) return null;
  const addedLines = added.lines ?? [];
  const own = diffLabels(first, second).own.lines ?? [];
  return {
    ...first,
    lines: [...withoutSuperseded(lines, addedLines), ...withoutSuperseded(addedLines, own)],
  };
}
