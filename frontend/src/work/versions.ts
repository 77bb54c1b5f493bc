/** Comparing and joining two versions of the work on one task. */

import type { Api } from "../api/client";
import { centre, contains, hull, type Point } from "../geometry/points";

type Labels = Api["Labels"];
type Line = Api["Line"];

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

/** The same text line of the photo, however its box or its text was changed. */
function samePlace(a: Line, b: Line): boolean {
  const [one, other] = [a.points as Point[], b.points as Point[]];
  return contains(hull(one), centre(other)) && contains(hull(other), centre(one));
}

/** Without the lines that were left as they came, where the other version has a person's edit. */
function withoutSuperseded(lines: Line[], others: Line[]): Line[] {
  const edits = others.filter(({ status }) => status === "edited");
  return lines.filter((line) => line.status === "edited" || !edits.some((edit) => samePlace(line, edit)));
}

/**
 * The work of both versions. A line that both edited in different ways is there twice.
 * Null for a confirm task, whose answers exclude each other.
 */
export function joined(first: Labels, second: Labels): Labels | null {
  const { lines, keywords } = only(first, () => true);
  const added = compared(second, first).own;
  if (keywords) return { ...first, keywords: [...keywords, ...(added.keywords ?? [])] };
  if (!lines) return null;
  const news = added.lines ?? [];
  const own = compared(first, second).own.lines ?? [];
  return { ...first, lines: [...withoutSuperseded(lines, news), ...withoutSuperseded(news, own)] };
}
