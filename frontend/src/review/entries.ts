/** The lines of a label under review, with what the reviewer has marked and corrected. */

import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { type Mark, marksByLine } from "../photo/marks";

type Kind = Api["TaskKind"];

export interface Entry {
  /** As the label has it. */
  original: Mark;
  /** Its index in the label; null for a line that the label missed. */
  line: number | null;
  fault: Api["FaultKind"] | null;
  remark: string;
  text: string;
  points: Point[] | null;
  /** What the model, or the second opinion, would do with it. */
  proposal?: Api["Fault"];
}

export const FAULTS: Record<Kind, Api["FaultKind"][]> = {
  full: ["text", "box", "extra", "illegible"],
  weak: ["text", "box", "extra"],
  confirm: ["box"],
};

function entryOf(original: Mark, line: number | null, proposal?: Api["Fault"]): Entry {
  return { original, line, proposal, fault: null, remark: "", text: original.text, points: original.points };
}

export function entriesOf({ labels, proposals, line: only }: Api["ReviewItem"]): Entry[] {
  const proposalFor = (line: number) => proposals.find((one) => one.line === line);
  return [
    ...marksByLine(labels)
      .map((mark, line) => entryOf(mark, line, proposalFor(line)))
      .filter(({ line }) => only === null || line === only),
    ...proposals
      .filter(({ line }) => line === null)
      .map((one) =>
        entryOf({ points: (one.points ?? null) as Point[] | null, text: "", look: "suggested" }, null, one),
      ),
  ];
}

export function missedAt(points: Point[] | null): Entry {
  return { ...entryOf({ points, text: "", look: "wrong" }, null), fault: "missed" };
}

/** The part of an entry that is the reviewer's work. */
export type Marking = Pick<Entry, "fault" | "remark" | "text" | "points"> | null;

export function markingOf({ fault, remark, text, points }: Entry): Marking {
  return fault && { fault, remark, text, points };
}

/** The entries with the markings at their indexes. Those past the end are missed lines. */
export function withMarkings(entries: Entry[], markings: Marking[]): Entry[] {
  return [
    ...entries.map((entry, index) => ({ ...entry, ...markings[index] })),
    ...markings.slice(entries.length).flatMap((one) => (one ? [{ ...missedAt(one.points), ...one }] : [])),
  ];
}

/** Marking the same fault again clears it. Another kind of fault starts from the line as it was. */
export function toggled(entry: Entry, kind: Api["FaultKind"]): Entry {
  const { text, points } = entry.original;
  return { ...entry, text, points, fault: entry.fault === kind ? null : kind };
}

export function adopted(entry: Entry): Entry {
  const { proposal } = entry;
  if (!proposal) return entry;
  const marked = toggled(entry, proposal.kind);
  return marked.fault ? { ...marked, text: proposal.correction?.text ?? marked.text } : marked;
}

export function takesText({ fault, original }: Entry, kind: Kind): boolean {
  if (!fault || kind === "confirm") return false;
  return fault === "illegible" ? !!original.illegible : fault !== "extra";
}

/** Null if the fault is left to rework. Where it can be mended in only one way, marking it does so. */
export function correctionOf(entry: Entry, kind: Kind): Api["CorrectionRequest"] | null {
  const { fault, original, points } = entry;
  if (fault === "extra" || (fault && kind === "confirm")) return {};
  if (fault === "illegible" && !original.illegible) return { illegible: true };
  const text = entry.text.trim();
  const [retyped, moved] = [!!text && text !== original.text, `${points}` !== `${original.points}`];
  if (fault === "missed") return retyped && (points || kind === "weak") ? { text } : null;
  if (!fault || !(fault === "box" ? moved : retyped)) return null;
  return { ...(retyped && { text }), ...(moved && { points }) };
}

export function faultsOf(entries: Entry[], kind: Kind): Api["FaultRequest"][] {
  return entries.flatMap((entry) => {
    const { fault, line, remark, points } = entry;
    const correction = correctionOf(entry, kind);
    return fault ? [{ kind: fault, line, remark, points: line === null ? points : null, correction }] : [];
  });
}
