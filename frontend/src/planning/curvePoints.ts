import type { Api } from "../api/client";

/** From runs in chronological order, drop each one that is followed by a run with no more labelling hours. */
export function withoutSupersededRuns(runs: Api["CurvePoint"][]): Api["CurvePoint"][] {
  return runs.filter((run, at) => runs.slice(at + 1).every((later) => later.hours > run.hours));
}
