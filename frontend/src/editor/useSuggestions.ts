import { useEffect, useMemo, useRef } from "react";
import { api, unwrap } from "../api/client";
import type { FieldSet } from "../fields/definitions";
import { routeOf, type Subject } from "../work/subject";
import type { EditorState } from "./editorState";

const PAUSE_MS = 250;

/** Have the model suggest the fields and signs that nobody has decided, whenever the lines have changed. */
export function useSuggestions(subject: Subject, state: EditorState, { ofLines, signs }: FieldSet): void {
  const { lines } = state;
  const wanted = signs || ofLines.some(({ type }) => type !== "text");
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key is made of the lines
  const key = useMemo(() => (wanted ? state.undecidedKey() : ""), [wanted, lines]);
  const asked = useRef(false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: ask once for each key
  useEffect(() => {
    if (!key) return;
    const { base, path } = routeOf(subject);
    const ask = async () => {
      asked.current = true;
      const body = { lines: state.labels().lines };
      // Without an answer, the person sets the fields.
      const reply = await unwrap(api.POST(`${base}/suggest-fields`, { params: { path }, body })).catch(
        () => null,
      );
      if (reply && state.undecidedKey() === key) state.applySuggestions(reply.lines);
    };
    const timer = setTimeout(ask, asked.current ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [key]);
}
