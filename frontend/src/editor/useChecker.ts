import { useMemo } from "react";
import { useProject } from "../projects/queries";
import { createChecker } from "./checks";

/** Return the function that checks a photo's lines, with the project's character set. */
export function useChecker(projectId: number) {
  const { character_set, characters } = useProject(projectId).data ?? {};
  return useMemo(() => createChecker({ character_set, characters }), [character_set, characters]);
}
