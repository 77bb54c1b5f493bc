/** Splitting a line in two, and merging two into one. */

import { at, between, crossesItself, distance, type Point } from "./points";
import {
  characters,
  isColumn,
  length,
  polygonOf,
  type Strip,
  section,
  stripOf,
  thickness,
  turned,
  widthOf,
} from "./strip";

export interface Piece {
  points: Point[];
  text: string;
}

/** A column's strip runs down its right edge. A line without text is judged as if it held two wide characters. */
function quarterTurns({ points, text }: Piece): number {
  return Number(isColumn(points, text || "汉字"));
}

function trackOf(piece: Piece, turns: number): Strip {
  return stripOf(turned(piece.points, turns));
}

/** Cut at a position in the text, or else at its middle space or its middle. */
export function split(piece: Piece, caret?: number): [Piece, Piece] {
  const { text } = piece;
  const cut = caret !== undefined && caret > 0 && caret < text.length ? caret : middleOf(text);
  const [before, after] = [text.slice(0, cut).trimEnd(), text.slice(cut).trimStart()];
  const turns = quarterTurns(piece);
  const size = (part: string) => (turns ? characters(part).length : widthOf(part));
  const [end, start] =
    before && after ? [size(before) / size(text), 1 - size(after) / size(text)] : [0.5, 0.5];
  const part = (from: number, to: number) =>
    turned(polygonOf(section(trackOf(piece, turns), from, to)), -turns);
  return [
    { points: part(0, end), text: before },
    { points: part(start, 1), text: after },
  ];
}

function middleOf(text: string): number {
  const middle = [...text].slice(0, Math.ceil([...text].length / 2)).join("").length;
  const spaces = [...text.matchAll(/ /g)].map((match) => match.index);
  return spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))[0] ?? middle;
}

function end({ top, bottom }: Strip, index: 0 | -1): Point {
  return between(at(top, index), at(bottom, index), 0.5);
}

const MAX_GAP = 3;

/** The piece joined with the one that best continues or precedes it, within three times its thickness. */
export function merge<Other extends Piece>(
  piece: Piece,
  others: Other[],
): { merged: Piece; other: Other } | null {
  // A lone character may belong to a row or to a column.
  const lone = characters(piece.text).length === 1 && piece.points.length === 4;
  const choices = (lone ? [0, 1] : [quarterTurns(piece)]).flatMap((turns) =>
    others.flatMap((other) =>
      [[piece, other] as const, [other, piece] as const].map(([first, second]) => {
        const [a, b] = [trackOf(first, turns), trackOf(second, turns)];
        return { other, turns, first, second, a, b, gap: distance(end(a, -1), end(b, 0)) };
      }),
    ),
  );
  const best = choices.sort((x, y) => x.gap - y.gap)[0];
  if (!best || best.gap > MAX_GAP * thickness(best.a)) return null;
  const { a, b, turns, first, second, other } = best;
  const straight = { top: [at(a.top, 0), at(b.top, -1)], bottom: [at(a.bottom, 0), at(b.bottom, -1)] };
  const joint = (edge: "top" | "bottom") => [
    ...a[edge].slice(0, -1),
    between(at(a[edge], -1), at(b[edge], 0), 0.5),
    ...b[edge].slice(1),
  ];
  const bent = { top: joint("top"), bottom: joint("bottom") };
  const points = polygonOf(turns || length(bent) < 1.01 * length(straight) ? straight : bent);
  if (crossesItself(points)) return null;
  const spaced = /\w$/.test(first.text) && /^\w/.test(second.text) && best.gap > 0.15 * thickness(a);
  return {
    other,
    merged: { points: turned(points, -turns), text: first.text + (spaced ? " " : "") + second.text },
  };
}
