/** The known names that complete what a person types in one field. It doesn't touch the DOM. */

import { Observable } from "../shell/observable";

/** A fast typist's next key comes sooner, and so does an input method's second event for one word. */
const DELAY_MS = 80;
const MAX_LENGTH = 200;

export class Completer extends Observable {
  /** The text as it was typed, which the arrow keys come back to. */
  typed = "";
  names: string[] = [];
  private request: AbortController | undefined;

  constructor(private readonly fetchNames: (text: string, signal: AbortSignal) => Promise<string[]>) {
    super();
  }

  /** Look up the typed text. The earlier names stay until the answer comes, so that the list doesn't flicker. */
  complete(typed: string): void {
    if (!typed.trim() || typed.length > MAX_LENGTH) {
      this.close();
      return;
    }
    this.request?.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    this.show(typed, this.names);
    setTimeout(async () => {
      // Failures are not reported, since the person can simply type on.
      const names = signal.aborted ? [] : await this.fetchNames(typed, signal).catch(() => []);
      if (!signal.aborted) this.show(typed, names);
    }, DELAY_MS);
  }

  /** Keep the names as they are, for somebody who has begun to move through them. */
  freeze(): void {
    this.request?.abort();
  }

  close(): void {
    this.freeze();
    if (this.names.length) this.show("", []);
  }

  /** Return the names to show beside the field's text: none, once something else has changed that. */
  namesFor(text: string): string[] {
    return text === this.typed || this.names.includes(text) ? this.names : [];
  }

  private show(typed: string, names: string[]): void {
    [this.typed, this.names] = [typed, names.filter((name) => name !== typed)];
    this.notify();
  }
}
