import type { Api } from "../api/client";

/** One user's values of one category in localStorage. Each has its own key, so tabs don't overwrite each other. */
export class LocalStore<Value> {
  private readonly prefix: string;

  constructor(user: Api["User"], category: string) {
    // Another site, such as the demo, may have had this address and a user with this id.
    this.prefix = `streetscribe:${user.id}:${user.date_joined}:${category}:`;
  }

  keyOf(key: string | number): string {
    return this.prefix + key;
  }

  get(key: string | number): Value | null {
    return JSON.parse(localStorage.getItem(this.keyOf(key)) ?? "null");
  }

  /** Returns false if the storage is full, which leaves the earlier value. */
  put(key: string | number, value: Value): boolean {
    try {
      localStorage.setItem(this.keyOf(key), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  remove(key: string | number): void {
    localStorage.removeItem(this.keyOf(key));
  }

  entries(): [string, Value][] {
    return Object.keys(localStorage)
      .filter((stored) => stored.startsWith(this.prefix))
      .flatMap((stored): [string, Value][] => {
        const key = stored.slice(this.prefix.length);
        const value = this.get(key);
        return value === null ? [] : [[key, value]];
      });
  }
}

/** A stored value that an open page sends itself. The outbox takes it over once `heldUntil` has passed. */
export interface PageOwned {
  heldUntil: number;
}

/** Longer than any wait between an open page's retries. */
export const HOLD_MS = 15_000;

export function isAbandoned({ heldUntil }: PageOwned): boolean {
  const remaining = heldUntil - Date.now();
  // More than the full time remains only if the clock was set back.
  return remaining <= 0 || remaining > HOLD_MS;
}

/** `crypto.randomUUID` is missing over plain http. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
