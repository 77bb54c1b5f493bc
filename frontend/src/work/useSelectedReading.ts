import { type RefObject, useLayoutEffect, useRef } from "react";

/** Select text that the model has put in the focused field, so that typing replaces it instead of appending. */
export function useSelectedReading(
  field: RefObject<HTMLInputElement | null>,
  text: string,
  { byModel, lookingUp }: { byModel: boolean; lookingUp: boolean },
): void {
  const shown = useRef(text);
  useLayoutEffect(() => {
    if (byModel && text !== shown.current && document.activeElement === field.current)
      field.current?.select();
    shown.current = text;
  }, [field, text, byModel]);
  // A character from the lookup is added to the text, so there the caret goes to its end instead.
  useLayoutEffect(() => {
    const input = field.current;
    if (lookingUp && input?.selectionStart === 0 && input.selectionEnd === text.length)
      input.selectionStart = input.selectionEnd;
  }, [field, text, lookingUp]);
}
