import type { Api } from "../api/client";

/** Of runs in the order that they were made, those that no later one replaced at as few hours. */
export function standing(runs: Api["CurvePoint"][]): Api["CurvePoint"][] {
  return runs.filter((run, at) => runs.slice(at + 1).every((later) => later.hours > run.hours));
}
