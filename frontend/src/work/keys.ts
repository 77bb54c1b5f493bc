/** Keyboard shortcuts, declared once: the same list handles the keys and fills the key map. */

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
  /** Also while typing, where keys otherwise belong to the text. */
  inFields?: boolean;
  /** Also with Shift held. */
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

export function isField(target: EventTarget | null): target is HTMLInputElement {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox], [type=range]), textarea, select")
  );
}

/** Safari ends a composition before it sends the Enter that did so; only the key code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

const SIGNS: Record<string, string> = { Slash: "/", Equal: "+", Minus: "-" };

function nameOf(event: KeyboardEvent): string {
  // On a Mac, Alt changes the character, and other scripts have no Latin letters: then the key's place decides.
  const placed = SIGNS[event.code] ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const typed = event.key === "=" ? "+" : event.key;
  if (typed.length > 1 && typed !== "Dead") return typed;
  return /^[!-~]$/.test(typed) ? typed.toUpperCase() : (placed ?? typed);
}

export function find(shortcuts: Shortcut[], event: KeyboardEvent): Shortcut | undefined {
  if (isComposing(event)) return undefined;
  const name = nameOf(event);
  const ctrl = event.ctrlKey || event.metaKey;
  const single = name.length === 1 && !ctrl;
  if (event.altKey && !single) return undefined;
  const pressed = `${ctrl ? "Ctrl+" : ""}${event.shiftKey && !single ? "Shift+" : ""}${name}`;
  const found = shortcuts.find(({ keys, withShift }) => keys.includes(withShift && !ctrl ? name : pressed));
  return found && (!isField(event.target) || found.inFields || event.altKey) ? found : undefined;
}

export function useShortcuts(shortcuts: Shortcut[]): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    const handle = (event: KeyboardEvent) => {
      const target = event.target instanceof Element ? event.target : null;
      const presses =
        event.key === "Enter" &&
        !event.ctrlKey &&
        !event.metaKey &&
        target?.matches("a, button:not([aria-pressed])");
      if (presses || event.defaultPrevented || target?.closest("[role=dialog], [role=menu]")) return;
      const shortcut = find(latest.current, event);
      if (!shortcut) return;
      event.preventDefault();
      // A held Enter must not accept photos unseen.
      if (shortcut.repeats || !event.repeat) shortcut.run(event);
    };
    window.addEventListener("keydown", handle);
    return () => window.removeEventListener("keydown", handle);
  }, []);
}

export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** A click handler that lets the second click of a double click pass: it would land on the next photo or row. */
export function once(run: () => void) {
  return (event: { detail: number }) => event.detail > 1 || run();
}
