import type { Api } from "../api/client";
import type { Values } from "../fields/definitions";
import type { Point } from "../geometry/points";
import type { Segment } from "../geometry/splitMerge";
import type { Appearance } from "../photo/shapes";
import { otherReadings } from "./choices";
import type { Doubt } from "./doubts";

/** A suggestion that scores less is doubtful, as a character is. */
const SURE_SCORE = 0.9;

export interface Line {
  readonly id: number;
  readonly points: Point[];
  readonly text: string;
  readonly illegible: boolean;
  readonly status: Api["StatusEnum"];
  readonly doubts: Doubt[];
  /** Other readings of the whole line, the likeliest first. */
  readonly alternatives: string[];
  /** The confidence of the pre-fill. Any change by a person removes it. */
  readonly score?: number | undefined;
  /** The model was unsure of it when the task opened. It stays set, so that the keyboard's order doesn't change. */
  readonly doubtful: boolean;
  /** A person typed or confirmed the text, so recognition must not replace it. */
  readonly typed: boolean;
  /** The box is temporary, because the model has not found the line. It can't be submitted unchanged. */
  readonly placeholder: boolean;
  readonly fields: Values;
  readonly sign: number | null;
  /** The fields, and the sign, that are the model's to suggest. Until it has answered, all that are empty. */
  readonly suggested?: string[] | undefined;
}

/** Convert a line of a pre-fill, a draft or a returned label. */
export function lineFromApi(given: Api["Line"], id: number): Line {
  const { text = "", illegible = false, status = "confirmed", score } = given;
  // The sign may show any of the keyword's characters in a variant form, so highlight them all.
  const doubts = given.other_form
    ? [...text].map((_, index) => ({ index, alternatives: "" }))
    : (given.doubts ?? []);
  const alternatives = otherReadings(text, given.alternatives ?? []);
  const unchecked = isUnchecked({ status });
  const unsure = illegible || doubts.length > 0 || alternatives.length > 0 || (score ?? 1) < SURE_SCORE;
  return {
    ...{ id, text, illegible, status, doubts, alternatives, score },
    points: given.points as Point[],
    fields: given.fields ?? {},
    sign: given.sign ?? null,
    // Only the lines of a submitted label have no status. Nothing in them changes by itself.
    suggested: given.suggested ?? (given.status ? undefined : []),
    doubtful: unchecked && unsure,
    typed: status !== "suggested" && text !== "",
    placeholder: !unchecked && score === 0,
  };
}

/** Convert a line for a draft or a submit. A draft stores a placeholder as a person's box with a score of 0. */
export function lineToApi(line: Line): Api["LineRequest"] {
  const { points, text, illegible, status, doubts, alternatives, fields, sign, suggested } = line;
  const score = line.placeholder ? 0 : isUnchecked(line) ? line.score : undefined;
  return {
    ...{ points, text, illegible, status, doubts },
    ...(alternatives.length > 0 && { alternatives }),
    ...(score !== undefined && { score }),
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(sign && { sign }),
    ...(suggested && { suggested }),
  };
}

export function isUnchecked({ status }: Pick<Line, "status">): boolean {
  return status === "suggested" || status === "matched";
}

export function isUntouchedPrefill({ status, score }: Line): boolean {
  return status === "suggested" && score !== undefined;
}

/** Return how a line is drawn, unless it has an error. */
export function appearanceOf(line: Line): Appearance {
  if (line.illegible) return isUnchecked(line) ? "suggestedIllegible" : "illegible";
  return line.status === "suggested" && line.doubtful ? "doubtful" : line.status;
}

export function lacksText(line: Line): boolean {
  return !line.illegible && !line.text.trim();
}

/** Whether the part of the line that the reviewer marked as wrong is still unchanged. */
export function isFaultUnfixed(fault: Api["Fault"], before: Line | undefined, now: Line): boolean {
  if (fault.correction) return false;
  if (fault.kind === "field") return now.fields === before?.fields;
  if (fault.kind === "sign") return now.sign === before?.sign;
  if (fault.kind === "box") return now.points === before?.points;
  return now.text === before?.text && now.illegible === before.illegible;
}

/** Return a line's status after its box was moved, which doesn't confirm its text. */
export function statusAfterMove(line: Line): Line["status"] {
  return isUnchecked(line) ? line.status : "edited";
}

/** Return the line with the polygon and text that a split or merge gave it. */
export function withSegment(from: Line, piece: Segment, id = from.id): Line {
  const status = statusAfterMove(from);
  const stale = { score: undefined, doubts: [], alternatives: [] };
  return { ...from, ...piece, ...stale, id, status, typed: piece.text !== "" };
}
