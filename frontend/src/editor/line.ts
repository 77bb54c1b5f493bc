import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import type { Segment } from "../geometry/splitMerge";
import type { Doubt } from "./doubts";

export interface Line {
  readonly id: number;
  readonly points: Point[];
  readonly text: string;
  readonly illegible: boolean;
  readonly status: Api["StatusEnum"];
  readonly doubts: Doubt[];
  /** A person typed or confirmed the text, so recognition must not replace it. */
  readonly typed: boolean;
  /** The box is temporary, because the model has not found the line. It can't be submitted unchanged. */
  readonly placeholder: boolean;
}

export function isUnchecked(line: Line): boolean {
  return line.status === "suggested" || line.status === "matched";
}

export function lacksText(line: Line): boolean {
  return !line.illegible && !line.text.trim();
}

/** Whether the part of the line that the reviewer marked as wrong is still unchanged. */
export function isFaultUnfixed(fault: Api["Fault"], before: Line | undefined, now: Line): boolean {
  if (fault.correction) return false;
  if (fault.kind === "box") return now.points === before?.points;
  return now.text === before?.text && now.illegible === before.illegible;
}

/** Return a line's status after its box was moved, which doesn't confirm its text. */
export function statusAfterMove(line: Line): Line["status"] {
  return isUnchecked(line) ? line.status : "edited";
}

/** Return the line with the polygon and text that a split or merge gave it. */
export function withSegment(from: Line, piece: Segment, id = from.id): Line {
  return { ...from, ...piece, id, status: statusAfterMove(from), doubts: [], typed: piece.text !== "" };
}
