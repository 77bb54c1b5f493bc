/** The lines of a label under review, with what the reviewer has marked and corrected. */

import type { Api } from "../api/client";
import { type FieldSet, sameValues, type Values } from "../fields/definitions";
import type { Point } from "../geometry/points";
import { type Shape, shapesByLine } from "../photo/shapes";

type Kind = Api["TaskKind"];

export interface ReviewEntry {
  /** The line as it is in the submitted label. */
  original: Shape;
  /** Its index in the label; null for a line that the label missed. */
  line: number | null;
  fault: Api["FaultKind"] | null;
  remark: string;
  text: string;
  points: Point[] | null;
  fields: Values;
  sign: number | null;
  /** It stands for the photo's own fields, and has no line. */
  ofPhoto?: boolean;
  /** The correction that the model or the second opinion proposes. */
  proposal?: Api["Fault"];
}

const FAULT_KINDS: Record<Kind, Api["FaultKind"][]> = {
  full: ["text", "box", "extra", "illegible"],
  weak: ["text", "box", "extra"],
  confirm: ["box"],
};

/** Return the faults that an entry can have, in the order of their keys. */
export function faultKinds(
  kind: Kind,
  { ofLines, signs }: FieldSet,
  entry?: ReviewEntry,
): Api["FaultKind"][] {
  if (entry?.line === null) return [entry.ofPhoto ? "field" : "missed"];
  const further = (["field", "sign"] as const).filter((name) => (name === "sign" ? signs : ofLines.length));
  return [...FAULT_KINDS[kind], ...(kind === "full" ? further : [])];
}

function asSubmitted({ text, points, fields = {}, sign = null }: Shape) {
  return { text, points, fields, sign };
}

function entryOf(original: Shape, line: number | null, proposal?: Api["Fault"]): ReviewEntry {
  return { original, line, proposal, fault: null, remark: "", ...asSubmitted(original) };
}

/** Return the entries of a label. A full one that is reviewed whole ends its lines with the photo's fields. */
export function entriesOf({ kind, labels, proposals, line: only }: Api["ReviewItem"]): ReviewEntry[] {
  const proposalFor = (line: number) => proposals.find((one) => one.line === line);
  const unplaced = proposals.filter(({ line }) => line === null);
  const photo = { points: null, text: "", appearance: "confirmed" as const, fields: labels.photo_fields };
  const ofPhoto = {
    ...entryOf(
      photo,
      null,
      unplaced.find((one) => one.kind === "field"),
    ),
    ofPhoto: true,
  };
  return [
    ...shapesByLine(labels)
      .map((shape, line) => entryOf(shape, line, proposalFor(line)))
      .filter(({ line }) => only === null || line === only),
    ...(kind === "full" && only === null && labels.photo_fields ? [ofPhoto] : []),
    ...unplaced
      .filter((one) => one.kind !== "field")
      .map((one) =>
        entryOf(
          { points: (one.points ?? null) as Point[] | null, text: "", appearance: "suggested" },
          null,
          one,
        ),
      ),
  ];
}

/** Whether the label, or a proposal for it, has the line as illegible. */
export function isIllegible({ original, proposal }: ReviewEntry): boolean {
  return !!(original.illegible || proposal?.correction?.illegible);
}

export function missedLineEntry(points: Point[] | null): ReviewEntry {
  return { ...entryOf({ points, text: "", appearance: "wrong" }, null), fault: "missed" };
}

/** The fields of an entry that the reviewer edits. */
export type Marking = Pick<ReviewEntry, "fault" | "remark" | "text" | "points" | "fields" | "sign"> | null;

export function markingOf({ fault, remark, text, points, fields, sign }: ReviewEntry): Marking {
  return fault && { fault, remark, text, points, fields, sign };
}

/** Apply markings to the entries by index. Markings past the last entry become missed lines. */
export function withMarkings(entries: ReviewEntry[], markings: Marking[]): ReviewEntry[] {
  return [
    ...entries.map((entry, index) => ({ ...entry, ...markings[index] })),
    ...markings
      .slice(entries.length)
      .flatMap((one) => (one ? [{ ...missedLineEntry(one.points), ...one }] : [])),
  ];
}

/** Mark a fault, or clear it if it is marked already. Either way the line is reset to the original. */
export function toggleFault(entry: ReviewEntry, kind: Api["FaultKind"]): ReviewEntry {
  return { ...entry, ...asSubmitted(entry.original), fault: entry.fault === kind ? null : kind };
}

/** Change a line's fields or sign. That marks the fault, and going back to what was submitted clears it. */
export function withFieldsCorrected(
  entry: ReviewEntry,
  changes: Partial<Pick<ReviewEntry, "fields" | "sign">>,
): ReviewEntry {
  const changed = { ...entry, ...changes };
  if (entry.fault && entry.fault !== "field" && entry.fault !== "sign") return changed;
  const { fields, sign } = asSubmitted(entry.original);
  return {
    ...changed,
    fault: !sameValues(changed.fields, fields) ? "field" : changed.sign !== sign ? "sign" : null,
  };
}

export function applyProposal(entry: ReviewEntry): ReviewEntry {
  const { proposal } = entry;
  if (!proposal) return entry;
  const marked = toggleFault(entry, proposal.kind);
  const { text = marked.text, fields = marked.fields, sign = marked.sign } = proposal.correction ?? {};
  return marked.fault ? { ...marked, text, fields, sign } : marked;
}

export function needsTextInput({ fault, original }: ReviewEntry, kind: Kind): boolean {
  if (!fault || kind === "confirm") return false;
  return fault === "illegible" ? !!original.illegible : !["extra", "field", "sign"].includes(fault);
}

/** Return the reviewer's correction, or null if the fault is left for rework. Some faults imply their correction. */
export function correctionOf(entry: ReviewEntry, kind: Kind): Api["CorrectionRequest"] | null {
  const { fault, original, points } = entry;
  if (fault === "extra" || (fault && kind === "confirm")) return {};
  if (fault === "illegible" && !original.illegible) return { illegible: true };
  const text = entry.text.trim();
  const [retyped, moved] = [!!text && text !== original.text, `${points}` !== `${original.points}`];
  if (fault === "missed" && !retyped && entry.proposal?.correction?.illegible) return { illegible: true };
  const { fields, sign } = entry;
  const [refilled, regrouped] = [!sameValues(fields, original.fields), sign !== (original.sign ?? null)];
  const described = { ...(refilled && { fields }), ...(regrouped && { sign }) };
  if (fault === "missed") return retyped && (points || kind === "weak") ? { text, ...described } : null;
  const mended = { text: retyped, illegible: retyped, box: moved, field: refilled, sign: regrouped };
  if (!fault || !mended[fault]) return null;
  return { ...(retyped && { text }), ...(moved && { points }), ...described };
}

export function faultsOf(entries: ReviewEntry[], kind: Kind): Api["FaultRequest"][] {
  return entries.flatMap((entry) => {
    const { fault, line, remark, points } = entry;
    const correction = correctionOf(entry, kind);
    return fault ? [{ kind: fault, line, remark, points: line === null ? points : null, correction }] : [];
  });
}
