/** A row of texts that a field offers, which together with the field is a combobox. */

import "./choices.css";
import { IconListCheck } from "@tabler/icons-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { defineMessages } from "../i18n/i18n";
import { isComposing } from "../work/shortcuts";

const t = defineMessages({
  choices: ["Suggested names", "建议的名称"],
  known: ["Known name", "已知名称"],
});

export interface ChoiceList {
  id: string;
  choices: { text: string; known?: boolean }[];
  /** The index of the choice that is in the field, or -1. */
  active: number;
  /** Put a choice in the field. So `Enter` needs no meaning of its own: it acts on what the field shows. */
  pick(index: number): void;
  /** Like `pick`, for the arrow keys. Where `typed` is set, -1 puts that back. */
  moveTo(index: number): void;
  typed?: string;
  close?(): void;
}

/** Return the props that make an input the list's combobox. */
export function comboboxProps(list: ChoiceList | null) {
  return {
    role: "combobox",
    "aria-autocomplete": "list" as const,
    "aria-expanded": !!list,
    "aria-controls": list?.id,
    "aria-activedescendant": list && list.active >= 0 ? `${list.id}-${list.active}` : undefined,
    onKeyDown(event: KeyboardEvent) {
      const { key, altKey, ctrlKey, metaKey, shiftKey, nativeEvent } = event;
      if (!list || isComposing(nativeEvent) || altKey || ctrlKey || metaKey || shiftKey) return;
      if (key === "ArrowDown" || key === "ArrowUp") list.moveTo(stepped(list, key === "ArrowDown" ? 1 : -1));
      else if (key === "Escape" && list.close) list.close();
      else return;
      event.preventDefault();
    },
  };
}

/** Return the next index, wrapping round at either end, by way of the typed text if there is one. */
export function stepped({ choices, active, typed }: ChoiceList, by: 1 | -1): number {
  const [first, last] = [typed === undefined ? 0 : -1, choices.length - 1];
  return active + by > last ? first : active + by < first ? last : active + by;
}

export function Choices({ list, numbered }: { list: ChoiceList; numbered?: boolean }) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    row.current?.children[Math.max(list.active, 0)]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [list.active]);
  return (
    <div
      ref={row}
      id={list.id}
      className="choices"
      role="listbox"
      aria-label={t("choices")}
      aria-orientation="horizontal"
      tabIndex={-1}
      // Keep the focus, and a phone's keyboard, as they are.
      onMouseDown={(event) => event.preventDefault()}
    >
      {list.choices.map(({ text, known }, index) => (
        // biome-ignore lint/a11y: the field has the focus and handles the keys
        <div
          key={text}
          id={`${list.id}-${index}`}
          role="option"
          aria-selected={index === list.active}
          title={[text, known && t("known"), numbered && `Alt+${index + 1}`].filter(Boolean).join(" · ")}
          onClick={() => list.pick(index)}
        >
          {numbered && <kbd aria-hidden>{index + 1}</kbd>}
          <span>{text}</span>
          {known && <IconListCheck size={15} aria-hidden />}
        </div>
      ))}
    </div>
  );
}
