/** Splitting a line in two, and merging two into one. */

import { distance, lerp, type Point, pointAt, selfIntersects } from "./points";
import {
  isVertical,
  length,
  naturalAspect,
  polygonOf,
  type Strip,
  section,
  shiftStart,
  stripOf,
  thickness,
  visibleCharacters,
} from "./strip";

export interface Segment {
  points: Point[];
  text: string;
}

/**
 * Return 1 for a vertical line, whose text runs along its second (right) edge, and otherwise 0. A line
 * without text is judged as if it held two wide characters.
 */
function startOffset({ points, text }: Segment): number {
  return Number(isVertical(points, text || "汉字"));
}

function stripAlongText(segment: Segment, turns: number): Strip {
  return stripOf(shiftStart(segment.points, turns));
}

/** Split a line at an index in its text, or else at the space nearest its middle, or else at its middle. */
export function split(segment: Segment, caret?: number): [Segment, Segment] {
  const { text } = segment;
  const cut = caret !== undefined && caret > 0 && caret < text.length ? caret : defaultSplitIndex(text);
  const [before, after] = [text.slice(0, cut).trimEnd(), text.slice(cut).trimStart()];
  const turns = startOffset(segment);
  const size = (part: string) => (turns ? visibleCharacters(part).length : naturalAspect(part));
  const [end, start] =
    before && after ? [size(before) / size(text), 1 - size(after) / size(text)] : [0.5, 0.5];
  const part = (from: number, to: number) =>
    shiftStart(polygonOf(section(stripAlongText(segment, turns), from, to)), -turns);
  return [
    { points: part(0, end), text: before },
    { points: part(start, 1), text: after },
  ];
}

function defaultSplitIndex(text: string): number {
  const middle = [...text].slice(0, Math.ceil([...text].length / 2)).join("").length;
  const spaces = [...text.matchAll(/ /g)].map((match) => match.index);
  return spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))[0] ?? middle;
}

function end({ top, bottom }: Strip, index: 0 | -1): Point {
  return lerp(pointAt(top, index), pointAt(bottom, index), 0.5);
}

const MAX_GAP = 3;

/** Merge a line with the one that best continues or precedes it, if the gap is within three times its thickness. */
export function merge<Other extends Segment>(
  segment: Segment,
  others: Other[],
): { merged: Segment; other: Other } | null {
  // A single character may belong to a horizontal or a vertical line.
  const lone = visibleCharacters(segment.text).length === 1 && segment.points.length === 4;
  const choices = (lone ? [0, 1] : [startOffset(segment)]).flatMap((turns) =>
    others.flatMap((other) =>
      [[segment, other] as const, [other, segment] as const].map(([first, second]) => {
        const [a, b] = [stripAlongText(first, turns), stripAlongText(second, turns)];
        return { other, turns, first, second, a, b, gap: distance(end(a, -1), end(b, 0)) };
      }),
    ),
  );
  const best = choices.sort((x, y) => x.gap - y.gap)[0];
  if (!best || best.gap > MAX_GAP * thickness(best.a)) return null;
  const { a, b, turns, first, second, other } = best;
  const straight = {
    top: [pointAt(a.top, 0), pointAt(b.top, -1)],
    bottom: [pointAt(a.bottom, 0), pointAt(b.bottom, -1)],
  };
  const joint = (edge: "top" | "bottom") => [
    ...a[edge].slice(0, -1),
    lerp(pointAt(a[edge], -1), pointAt(b[edge], 0), 0.5),
    ...b[edge].slice(1),
  ];
  const bent = { top: joint("top"), bottom: joint("bottom") };
  const points = polygonOf(turns || length(bent) < 1.01 * length(straight) ? straight : bent);
  if (selfIntersects(points)) return null;
  const spaced = /\w$/.test(first.text) && /^\w/.test(second.text) && best.gap > 0.15 * thickness(a);
  return {
    other,
    merged: { points: shiftStart(points, -turns), text: first.text + (spaced ? " " : "") + second.text },
  };
}
