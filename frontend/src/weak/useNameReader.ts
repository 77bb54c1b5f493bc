import { useEffect, useState } from "react";
import { type Api, ApiError, api, unwrap } from "../api/client";
import { routeOf, type Subject } from "../work/subject";
import { useWarmUp } from "../work/useWarmUp";
import type { KeywordState, Prompt } from "./keywordState";

export type ReadingFailure = "notFound" | "modelUnreachable";

/** `unknown` until the server has answered once. With `absent` and `withheld`, it is not asked again. */
type Help = "unknown" | "ready" | "absent" | "withheld";

const REFUSALS: Record<string, Help> = { no_model: "absent", unassisted: "withheld" };
const TIMEOUT_MS = 10_000;

/** Ask the model for the names at a prompt, and give its answers to the editor's state. */
export function useNameReader(
  subject: Subject,
  state: KeywordState,
  report: (failure: ReadingFailure) => void,
) {
  const [help, setHelp] = useState<Help>("unknown");
  const refused = help === "absent" || help === "withheld";

  /** Return the offers, or null if there is no answer. */
  const request = async (body: Api["NamePromptRequest"]) => {
    const { base, path } = routeOf(subject);
    const options = { params: { path }, body, signal: AbortSignal.timeout(TIMEOUT_MS) };
    try {
      const { offers } = await unwrap(api.POST(`${base}/read-name`, options));
      setHelp((before) => (before === "unknown" ? "ready" : before));
      return offers;
    } catch (error) {
      setHelp((error instanceof ApiError && REFUSALS[error.body.code]) || "unknown");
      return null;
    }
  };
  useWarmUp(() => request({}));
  useEffect(() => () => state.cancel(), [state]);

  /** Resolves to whether the person now has to type, since this prompt got no offer. */
  const read = async (prompt: Prompt): Promise<boolean> => {
    const offers = refused ? null : await request({ strokes: prompt.strokes });
    if (state.pending !== prompt) return false;
    state.receive(prompt, offers ?? []);
    if (offers?.length) return false;
    // An earlier reading stays in the field, and must not pass for the answer.
    if (state.suggested || !state.current.text.trim()) report(offers ? "notFound" : "modelUnreachable");
    return true;
  };
  return { help, refused, read };
}
