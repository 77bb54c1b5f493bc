import { useEffect, useMemo, useRef } from "react";
import { api, unwrap } from "../api/client";
import type { FieldSet } from "../fields/definitions";
import { routeOf, type Subject } from "../work/subject";
import type { EditorState } from "./editorState";

const PAUSE_MS = 250;
const RETRY_MS = 3000;

/** Have the model suggest the fields and signs that nobody has decided, whenever the lines have changed. */
export function useSuggestions(subject: Subject, state: EditorState, { ofLines, signs }: FieldSet): void {
  const { lines } = state;
  const suggests = signs || ofLines.some(({ type }) => type !== "text");
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key is made of the lines
  const key = useMemo(() => (suggests ? state.undecidedKey() : ""), [suggests, lines]);
  const asked = useRef(false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: ask once for each key
  useEffect(() => {
    if (!key) return;
    const { base, path } = routeOf(subject);
    let wanted = true;
    const ask = async () => {
      asked.current = true;
      const body = { lines: state.labels().lines };
      // Until there is an answer, the person sets the fields.
      const reply = await unwrap(api.POST(`${base}/suggest-fields`, { params: { path }, body })).catch(
        () => null,
      );
      if (reply && state.undecidedKey() === key) state.applySuggestions(reply.lines);
      if (!reply && wanted) timer = setTimeout(ask, RETRY_MS);
    };
    let timer = setTimeout(ask, asked.current ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
}
