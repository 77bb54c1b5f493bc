import type { Api } from "../api/client";
import type { Piece } from "../geometry/joining";
import type { Point } from "../geometry/points";
import type { Doubt } from "./doubts";

export interface Line {
  readonly id: number;
  readonly points: Point[];
  readonly text: string;
  readonly illegible: boolean;
  readonly status: Api["StatusEnum"];
  readonly doubts: Doubt[];
  /** A person wrote or confirmed the text, so no reading may replace it. */
  readonly typed: boolean;
  /** The box only stands in for one that the model has not found. It can't be submitted as it is. */
  readonly guess: boolean;
}

export function isUnchecked(line: Line): boolean {
  return line.status === "suggested" || line.status === "matched";
}

export function lacksText(line: Line): boolean {
  return !line.illegible && !line.text.trim();
}

/** Whether the line is still as it was in the respect that the reviewer faulted. */
export function stillHas(fault: Api["Fault"], before: Line | undefined, now: Line): boolean {
  if (fault.correction) return false;
  if (fault.kind === "box") return now.points === before?.points;
  return now.text === before?.text && now.illegible === before.illegible;
}

/** Mending a box is no check of its text. */
export function afterMove(line: Line): Line["status"] {
  return isUnchecked(line) ? line.status : "edited";
}

/** What becomes of a line that is cut or joined. */
export function rewritten(from: Line, piece: Piece, id = from.id): Line {
  return { ...from, ...piece, id, status: afterMove(from), doubts: [], typed: piece.text !== "" };
}
