/** The faults of an earlier round, as the annotator and the next reviewer are shown them. */

import type { Api } from "../api/client";
import { centre, type Point, under } from "../geometry/points";
import { faultName } from "../language/terms";
import { marksByLine } from "../photo/marks";
import { t } from "./words";

export type PlacedFault = Api["Fault"] & {
  /** What the faulty line said. */
  text: string;
  /** The index of the line that now stands where the faulty one stood, if any does. */
  place: number | null;
};

export function placeFaults(
  faults: Api["Fault"][],
  earlier: Api["Labels"] | null,
  lines: { points: Point[] | null }[],
): PlacedFault[] {
  const faulty = marksByLine(earlier ?? {});
  return faults.map((fault) => {
    const { points, text = "" } = faulty[fault.line ?? -1] ?? {};
    const line =
      points && (lines.find((one) => `${one.points}` === `${points}`) ?? under(lines, centre(points)));
    return { ...fault, text, place: line ? lines.indexOf(line) : null };
  });
}

export function remarkOf(fault: Api["Fault"]): string {
  const name = fault.correction ? t("corrected", { fault: faultName(fault.kind) }) : faultName(fault.kind);
  return fault.remark ? `${name}: ${fault.remark}` : name;
}

/** The remarks on the line at an index, as one text. */
export function remarksAt(faults: PlacedFault[], index: number): string {
  return faults
    .filter(({ place }) => place === index)
    .map(remarkOf)
    .join("; ");
}
