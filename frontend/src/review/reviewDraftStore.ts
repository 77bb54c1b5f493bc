/** Keeps a reviewer's unsubmitted marks in localStorage, so that they survive a reload or a closed tab. */

import type { Api } from "../api/client";
import { LocalStore } from "../work/storage";
import { entriesOf, type Marking, markingOf, type ReviewEntry, withMarkings } from "./entries";

/** Drafts expire, since one for an item that another reviewer has finished would otherwise stay for ever. */
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;

interface StoredReviewDraft {
  at: number;
  markings: Marking[];
}

export class ReviewDraftStore {
  private readonly store: LocalStore<StoredReviewDraft>;

  constructor(user: Api["User"]) {
    this.store = new LocalStore(user, "review");
    for (const [id, { at }] of this.store.entries()) if (at < Date.now() - MAX_AGE_MS) this.store.remove(id);
  }

  has(item: Api["ReviewItem"]): boolean {
    return !!this.store.get(item.id);
  }

  entries(item: Api["ReviewItem"]): ReviewEntry[] {
    return withMarkings(entriesOf(item), this.store.get(item.id)?.markings ?? []);
  }

  save(item: Api["ReviewItem"], entries: ReviewEntry[]): void {
    this.discard(item);
    if (entries.some(({ fault }) => fault))
      this.store.put(item.id, { at: Date.now(), markings: entries.map(markingOf) });
  }

  discard(item: Api["ReviewItem"]): void {
    this.store.remove(item.id);
  }
}
