/** Keeps an edit's changes in localStorage until they are saved or discarded, so that a reload loses nothing. */

import type { Api } from "../api/client";
import { LocalStore } from "../work/storage";

/** Changes older than this are dropped: their photo may have been erased since. */
const KEEP_MS = 7 * 86_400_000;

interface Stored {
  /** The edit that the changes were made in. Saving to it lets the server merge them with newer ones. */
  id: number;
  labels: Api["Labels"];
  at: number;
}

/** Return stored changes without the text of lines that have been blurred since, which come illegible. */
function underBlurs(stored: Api["Labels"], { lines: now = [] }: Api["Labels"]): Api["Labels"] {
  const blank = new Map(
    now.filter(({ illegible, text }) => illegible && !text).map((line) => [`${line.points}`, line]),
  );
  const shown = (line: Api["Line"]) => (line.status !== "edited" && blank.get(`${line.points}`)) || line;
  return stored.lines ? { ...stored, lines: stored.lines.map(shown) } : stored;
}

export class UnsavedEdit {
  readonly id: number;
  readonly resumed: boolean;
  currentLabels: Api["Labels"];
  edited: boolean;
  private readonly store: LocalStore<Stored>;
  private readonly key: string;

  constructor(user: Api["User"], opened: Api["Edit"]) {
    this.store = new LocalStore(user, "edit");
    for (const [key, { at }] of this.store.entries()) if (Date.now() - at > KEEP_MS) this.store.remove(key);
    // An annotator's changes belong to one submit, and can't be merged into a later one.
    this.key = `${opened.photo.key}:${opened.kind}:${opened.image === null ? opened.annotation : ""}`;
    const stored = this.store.get(this.key);
    [this.id, this.currentLabels] = [
      stored?.id ?? opened.id,
      stored ? underBlurs(stored.labels, opened.labels) : opened.labels,
    ];
    this.edited = this.resumed = !!stored;
  }

  update(labels: Api["Labels"]): void {
    [this.currentLabels, this.edited] = [labels, true];
    this.store.put(this.key, { id: this.id, labels, at: Date.now() });
  }

  discard(): void {
    this.store.remove(this.key);
  }
}
