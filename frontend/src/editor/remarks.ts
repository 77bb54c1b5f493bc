import type { Api } from "../api/client";
import { centre, type Point, under } from "../geometry/points";
import type { Line } from "./line";

/** The reviewer's faults by the line that now stands where the faulty one stood; the rest under null. */
export function placeFaults(
  { faults, returned }: Api["Assignment"],
  lines: Line[],
): Map<number | null, Api["Fault"][]> {
  const placed = new Map<number | null, Api["Fault"][]>();
  for (const fault of faults) {
    const points = (fault.line == null ? undefined : returned?.lines?.[fault.line]?.points) as
      | Point[]
      | undefined;
    const line =
      points && (lines.find((one) => `${one.points}` === `${points}`) ?? under(lines, centre(points)));
    const id = line?.id ?? null;
    placed.set(id, [...(placed.get(id) ?? []), fault]);
  }
  return placed;
}

/** Whether the line is still as it was in the respect that the reviewer faulted. */
export function stands(fault: Api["Fault"], before: Line | undefined, now: Line): boolean {
  if (fault.correction) return false;
  if (fault.kind === "box") return now.points === before?.points;
  return now.text === before?.text && now.illegible === before.illegible;
}
