import type { Api } from "../api/client";

/** One person's values of one sort in the browser's storage. A key each keeps two tabs from overwriting. */
export class Shelf<Value> {
  private readonly prefix: string;

  constructor(user: Api["User"], sort: string) {
    // Another site, such as the demo, may have had this address and a user with this id.
    this.prefix = `streetscribe:${user.id}:${user.date_joined}:${sort}:`;
  }

  keyOf(key: string | number): string {
    return this.prefix + key;
  }

  get(key: string | number): Value | null {
    return JSON.parse(localStorage.getItem(this.keyOf(key)) ?? "null");
  }

  /** Throws if the storage is full. */
  put(key: string | number, value: Value): void {
    localStorage.setItem(this.keyOf(key), JSON.stringify(value));
  }

  remove(key: string | number): void {
    localStorage.removeItem(this.keyOf(key));
  }

  all(): Value[] {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return keys.flatMap((key) => this.get(key.slice(this.prefix.length)) ?? []);
  }
}
