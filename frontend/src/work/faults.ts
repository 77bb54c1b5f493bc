/** An earlier round's faults, prepared for display to the annotator and the next reviewer. */

import type { Api } from "../api/client";
import { centre, hitTest, type Point } from "../geometry/points";
import { faultName } from "../i18n/terms";
import { shapesByLine } from "../photo/shapes";
import { t } from "./messages";

export type MatchedFault = Api["Fault"] & {
  /** The text of the line that was marked as wrong. */
  text: string;
  /** The index of the current line in that line's place, if there is one. */
  place: number | null;
};

export function matchFaultsToLines(
  faults: Api["Fault"][],
  earlier: Api["Labels"] | null,
  lines: { points: Point[] | null }[],
): MatchedFault[] {
  const earlierShapes = shapesByLine(earlier ?? {});
  return faults.map((fault) => {
    const { points, text = "" } = earlierShapes[fault.line ?? -1] ?? {};
    const line =
      points && (lines.find((one) => `${one.points}` === `${points}`) ?? hitTest(lines, centre(points)));
    return { ...fault, text, place: line ? lines.indexOf(line) : null };
  });
}

export function describeFault(fault: Api["Fault"]): string {
  const name = fault.correction ? t("corrected", { fault: faultName(fault.kind) }) : faultName(fault.kind);
  return fault.remark ? `${name}: ${fault.remark}` : name;
}

/** Describe all faults of the line at an index, in one string. */
export function describeFaultsAt(faults: MatchedFault[], index: number): string {
  return faults
    .filter(({ place }) => place === index)
    .map(describeFault)
    .join("; ");
}
