import { TextInput } from "@mantine/core";
import { type RefObject, useId } from "react";
import { type ChoiceList, Choices, comboboxProps } from "../completion/Choices";
import { useCompletion, useHasNames } from "../completion/useCompletion";
import type { Subject } from "../work/subject";
import { useSelectedReading } from "../work/useSelectedReading";
import type { KeywordState } from "./keywordState";
import { t } from "./messages";

/** Return the list that the field shows: the known names while they complete typing, or else the model's offers. */
export function useKeywordChoices(state: KeywordState, subject: Subject, projectId: number) {
  const { text } = state.current;
  const enabled = useHasNames(projectId);
  const completion = useCompletion({ subject, enabled, text, setText: (name) => state.setText(name) });
  const pick = (index: number) => state.pick(index);
  const offers: ChoiceList = {
    id: useId(),
    choices: state.offers,
    active: state.forNext ? -1 : state.offers.findIndex((offer) => offer.text === text),
    pick,
    moveTo: pick,
  };
  return { ...completion, list: completion.list ?? (state.offers.length ? offers : null) };
}

interface Props {
  field: RefObject<HTMLInputElement | null>;
  state: KeywordState;
  choices: ReturnType<typeof useKeywordChoices>;
  lookingUp: boolean;
  /** Another tool's panel lies where the list would. */
  hideList: boolean;
}

export function KeywordField({ field, state, choices, lookingUp, hideList }: Props) {
  const { text } = state.current;
  const list = hideList ? null : choices.list;
  useSelectedReading(field, text, { byModel: !state.typing && state.offers.length > 0, lookingUp });
  return (
    <>
      <TextInput
        ref={field}
        {...comboboxProps(list)}
        {...choices.handlers}
        flex={1}
        size="md"
        aria-label={t("keyword")}
        placeholder={t("keyword")}
        value={text}
        data-suggested={state.suggested || undefined}
        maxLength={1000}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        enterKeyHint="send"
        // On a phone the keyboard would cover the photo before it has been seen.
        autoFocus={matchMedia("(pointer: fine)").matches}
        onChange={(event) => state.setText(event.target.value)}
      />
      {list && <Choices list={list} numbered />}
    </>
  );
}
