import type { Api } from "../api/client";
import { centre, type Point, under } from "../geometry/points";
import type { Line } from "./sheet";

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
