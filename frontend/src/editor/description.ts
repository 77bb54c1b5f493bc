/** What the editor does to lines' fields and signs. A person's decision is never replaced by a suggestion. */

import type { Api } from "../api/client";
import { SIGN, sameValues, type Value, withValue } from "../fields/definitions";
import type { Line } from "./line";

function decided({ suggested }: Line, id: string): Pick<Line, "suggested"> {
  return { suggested: suggested?.filter((other) => other !== id) };
}

export function withField(line: Line, id: string, value: Value | undefined): Line {
  return { ...line, fields: withValue(line.fields, id, value), ...decided(line, id) };
}

/** Whether grouping these lines would take them out of their sign: one line, or a whole sign that a person made. */
export function wouldUngroup(all: Line[], chosen: Line[]): boolean {
  const sign = chosen[0]?.sign;
  const isWhole = !!sign && all.every((line) => (line.sign === sign) === chosen.includes(line));
  return chosen.length === 1 || (isWhole && !chosen.some((line) => line.suggested?.includes(SIGN)));
}

/** Make the chosen lines one sign, or take them out of theirs. */
export function regrouped(all: Line[], chosen: Line[]): Line[] {
  const used = new Set(all.filter((line) => !chosen.includes(line)).map(({ sign }) => sign));
  let sign: number | null = 1;
  while (used.has(sign)) sign++;
  if (wouldUngroup(all, chosen)) sign = null;
  return withoutLoneSigns(
    all.map((line) => (chosen.includes(line) ? { ...line, sign, ...decided(line, SIGN) } : line)),
  );
}

/** A sign has two lines or more. */
export function withoutLoneSigns(lines: Line[]): Line[] {
  const sizes = new Map<number | null, number>();
  for (const { sign } of lines) sizes.set(sign, (sizes.get(sign) ?? 0) + 1);
  return lines.map((line) => (line.sign && sizes.get(line.sign) === 1 ? { ...line, sign: null } : line));
}

/** Return all that the model's suggestions for a line depend on, and whether it still awaits its first. */
export function suggestionKey({ id, points, text, illegible, fields, sign, suggested }: Line): string {
  const decisions = Object.entries(fields).filter(([name]) => !suggested?.includes(name));
  return JSON.stringify([
    id,
    points,
    text,
    illegible,
    decisions,
    suggested?.includes(SIGN) ? null : sign,
    !suggested,
  ]);
}

export function withSuggestion(
  line: Line,
  { fields = {}, sign = null, suggested = [] }: Api["Described"],
): Line {
  const same =
    sameValues(fields, line.fields) && sign === line.sign && `${suggested}` === `${line.suggested}`;
  return same ? line : { ...line, fields, sign, suggested };
}
