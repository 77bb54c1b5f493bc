/** A reviewer's unsent marks, in the browser's storage, so that they outlast the page and the tab. */

import type { Api } from "../api/client";
import { LocalStore } from "../work/storage";
import { type Entry, entriesOf, type Marking, markingOf, withMarkings } from "./entries";

/** Marks on an item that another reviewer has since decided are never asked for again. */
const KEEP_MS = 7 * 24 * 3600 * 1000;

interface Stored {
  at: number;
  markings: Marking[];
}

export class KeptMarks {
  private readonly store: LocalStore<Stored>;

  constructor(user: Api["User"]) {
    this.store = new LocalStore(user, "review");
    for (const [id, { at }] of this.store.entries()) if (at < Date.now() - KEEP_MS) this.store.remove(id);
  }

  has(item: Api["ReviewItem"]): boolean {
    return !!this.store.get(item.id);
  }

  entries(item: Api["ReviewItem"]): Entry[] {
    return withMarkings(entriesOf(item), this.store.get(item.id)?.markings ?? []);
  }

  keep(item: Api["ReviewItem"], entries: Entry[]): void {
    this.discard(item);
    if (entries.some(({ fault }) => fault))
      this.store.put(item.id, { at: Date.now(), markings: entries.map(markingOf) });
  }

  discard(item: Api["ReviewItem"]): void {
    this.store.remove(item.id);
  }
}
