/** Keyboard shortcuts, declared once: the same list handles the keys and fills the shortcut help. */

import type { TablerIcon } from "@tabler/icons-react";
import { useEffect, useRef } from "react";

export interface Shortcut {
  /**
   * Such as "Ctrl+Enter", "Escape" or "R". A bare letter, digit or sign works as it is outside text
   * fields, and with Alt anywhere. Ctrl is Cmd on a Mac.
   */
  keys: string[];
  label: string;
  run(event: KeyboardEvent): void;
  /** Also active in text fields, where keys otherwise go to the text. */
  inFields?: boolean;
  /** Also active with Shift held. */
  withShift?: boolean;
  repeats?: boolean;
}

/** A shortcut that also has a button beside the photo. */
export interface Tool extends Omit<Shortcut, "run"> {
  icon: TablerIcon;
  run(): void;
  pressed?: boolean;
  disabled?: boolean;
}

export function isTextField(target: EventTarget | null): target is HTMLInputElement {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox], [type=range]), textarea, select")
  );
}

/** Safari ends a composition before it sends the Enter that did so; only the key code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

const SYMBOL_KEYS: Record<string, string> = {
  Slash: "/",
  Equal: "+",
  Minus: "-",
  BracketLeft: "[",
  BracketRight: "]",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Backslash: "\\",
};

function keyName(event: KeyboardEvent): string {
  // On a Mac, Alt changes the character, and other layouts have no Latin letters: then use the physical key.
  const physicalKey = SYMBOL_KEYS[event.code] ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const typed = event.key === "=" ? "+" : event.key;
  if (typed.length > 1 && typed !== "Dead") return typed;
  return /^[!-~]$/.test(typed) ? typed.toUpperCase() : (physicalKey ?? typed);
}

export function findShortcut(shortcuts: Shortcut[], event: KeyboardEvent): Shortcut | undefined {
  if (isComposing(event)) return undefined;
  const name = keyName(event);
  const ctrl = event.ctrlKey || event.metaKey;
  const single = name.length === 1 && !ctrl;
  if (event.altKey && !single) return undefined;
  const pressed = `${ctrl ? "Ctrl+" : ""}${event.shiftKey && !single ? "Shift+" : ""}${name}`;
  const found = shortcuts.find(({ keys, withShift }) => keys.includes(withShift && !ctrl ? name : pressed));
  return found && (!isTextField(event.target) || found.inFields || event.altKey) ? found : undefined;
}

export function useShortcuts(shortcuts: Shortcut[]): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    const handle = (event: KeyboardEvent) => {
      const target = event.target instanceof Element ? event.target : null;
      const activatesControl =
        event.key === "Enter" &&
        !event.ctrlKey &&
        !event.metaKey &&
        target?.matches("a, button:not([aria-pressed])");
      if (activatesControl || event.defaultPrevented || target?.closest("[role=dialog], [role=menu]")) return;
      const shortcut = findShortcut(latest.current, event);
      if (!shortcut) return;
      event.preventDefault();
      // Ignore key repeat, so that holding Enter doesn't submit photos unseen.
      if (shortcut.repeats || !event.repeat) shortcut.run(event);
    };
    window.addEventListener("keydown", handle);
    return () => window.removeEventListener("keydown", handle);
  }, []);
}

export function blurFocusedElement(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Make a click handler that ignores the second click of a double click, which would hit the next photo or row. */
export function singleClick(run: () => void) {
  return (event: { detail: number }) => event.detail > 1 || run();
}
