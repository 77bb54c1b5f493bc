import { type CompositionEvent, type InputEvent, useEffect, useId, useState } from "react";
import { api, unwrap } from "../api/client";
import { useProject } from "../projects/queries";
import { useObservable } from "../shell/observable";
import { routeOf, type Subject } from "../work/subject";
import type { ChoiceList } from "./Choices";
import { Completer } from "./completer";

export function useHasNames(projectId: number): boolean {
  return !!useProject(projectId).data?.has_names;
}

interface Options {
  subject: Subject;
  /** False in a project without known names, which then costs no request. */
  enabled: boolean;
  text: string;
  setText(text: string): void;
}

/** Complete a field from the project's known names. Returns the open list, and the input's event handlers. */
export function useCompletion({ subject, enabled, text, setText }: Options) {
  const id = useId();
  const completer = useObservable(useState(() => new Completer(namesOf(subject)))[0]);
  useEffect(() => () => completer.close(), [completer]);
  const names = completer.namesFor(text);
  const close = () => completer.close();
  const moveTo = (index: number) => {
    completer.freeze();
    setText(names[index] ?? completer.typed);
  };
  const list: ChoiceList = {
    id,
    choices: names.map((name) => ({ text: name })),
    active: names.indexOf(text),
    typed: completer.typed,
    moveTo,
    pick: (index) => {
      moveTo(index);
      close();
    },
    close,
  };
  const complete = ({ currentTarget }: InputEvent<HTMLInputElement> | CompositionEvent<HTMLInputElement>) =>
    completer.complete(currentTarget.value);
  // While an input method composes, the field holds its spelling, and its own list has the keys.
  const handlers = {
    onInput: (event: InputEvent<HTMLInputElement>) => event.nativeEvent.isComposing || complete(event),
    onCompositionStart: close,
    onCompositionEnd: complete,
    onBlur: close,
  };
  return { list: names.length ? list : null, handlers: enabled ? handlers : {} };
}

function namesOf(subject: Subject) {
  return async (text: string, signal: AbortSignal) => {
    const { base, path } = routeOf(subject);
    const params = { path, query: { text } };
    return (await unwrap(api.GET(`${base}/names`, { params, signal }))).names;
  };
}
