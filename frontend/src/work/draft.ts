/** A task's unfinished work. Each edit is written to localStorage at once, and to the server a second later. */

import { type Api, ApiError } from "../api/client";
import { Observable } from "../shell/observable";
import { sameLabels } from "./draftMerge";
import { saveDraft } from "./requests";
import { HOLD_MS, LocalStore, type PageOwned, randomId } from "./storage";

type Labels = Api["Labels"];

const AUTOSAVE_MS = 1000;
const RETRY_MS = 5000;

/** Lets the server detect a write that would overwrite a draft that its writer has never seen. */
export interface DraftVersion {
  writer: string;
  base_revision: number;
}

/** The copy of a draft in localStorage. It exists only until the server has the draft. */
export interface StoredDraft extends PageOwned, DraftVersion {
  lease: number;
  labels: Labels;
  /** A save failed or the browser was offline, so its author is told when it reaches the server. */
  delayed?: boolean;
  /** Why the server refused it. */
  refusal?: Api["Error"];
}

export function draftStore(user: Api["User"]) {
  return new LocalStore<StoredDraft>(user, "draft");
}

/** Return a task's key in localStorage. The lease id won't do, since a task can come back under a new lease. */
export function taskKey({ photo, kind, round }: Api["Assignment"]): string {
  return `${photo.key}:${kind}:${round}`;
}

export class Draft extends Observable {
  readonly key: string;
  /** The latest labels, which an editor starts from. */
  currentLabels: Labels;
  /** How often `currentLabels` was replaced from outside the editor, which must then be remounted. */
  replacements = 0;
  /** Whether the task has edits, from this visit or an earlier one. */
  edited: boolean;
  /** Whether the user has changed anything since the task opened. */
  touched = false;
  /** Whether the server lacks the newest edits. */
  unsaved = false;
  /** False while localStorage is too full to hold the edits. */
  stored = true;
  /** Why the last save failed. */
  lastError: ApiError | null = null;
  /** The assignment with another device's draft, while the user has to choose between that and this one. */
  conflict: Api["Assignment"] | null = null;
  /** Another tab has since opened the task, so this one no longer saves. */
  openInOtherTab = false;
  lineage: DraftVersion;
  /** The task's current lease. `assignment` keeps the first lease, from whose start the time is counted. */
  latestLease = 0;
  private readonly store: LocalStore<StoredDraft>;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving = false;
  private open = true;
  /** Whether this editor, and not the outbox, is responsible for sending the local copy. */
  private held = true;
  private discarded = false;
  private blursChanged = false;

  constructor(
    user: Api["User"],
    public assignment: Api["Assignment"],
  ) {
    super();
    this.store = draftStore(user);
    this.key = taskKey(assignment);
    const copy = this.store.get(this.key);
    this.lineage = {
      writer: copy?.writer ?? randomId(),
      base_revision: (copy ? copy.base_revision : assignment.draft?.revision) ?? 0,
    };
    // Earlier versions stored the bare labels.
    this.currentLabels = copy ? (copy.labels ?? copy) : assignment.labels;
    this.unsaved = !!copy;
    this.edited = !!copy || assignment.began_from === "draft";
    this.reconcile(assignment);
  }

  start(): () => void {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const leave = () => {
      this.held = false;
      this.persist();
      void this.save();
    };
    window.addEventListener("pagehide", leave, options);
    window.addEventListener("online", () => this.save(), options);
    document.addEventListener("visibilitychange", () => this.save(), options);
    window.addEventListener(
      "beforeunload",
      (event) => this.unsaved && !this.stored && event.preventDefault(),
      options,
    );
    const tabs = new BroadcastChannel(this.store.keyOf(this.key));
    tabs.onmessage = () => {
      // The other tab has read the local copy and continues from it.
      [this.openInOtherTab, this.unsaved] = [true, false];
      this.notify();
    };
    tabs.postMessage("opened");
    this.persist();
    void this.save();
    return () => {
      tabs.close();
      stop.abort();
      this.open = false;
      leave();
    };
  }

  update(labels: Labels): void {
    if (this.discarded || this.openInOtherTab) return;
    const before = [this.unsaved, this.stored].join();
    [this.currentLabels, this.unsaved, this.edited, this.touched] = [labels, true, true, true];
    this.held = this.open;
    this.timer ??= setTimeout(() => this.save(), AUTOSAVE_MS);
    this.persist();
    if (before !== [this.unsaved, this.stored].join()) this.notify();
  }

  /** End a conflict with the labels that the user chose: either version, or both merged. */
  resolveConflict(labels: Labels): void {
    if (!this.conflict) return;
    this.lineage = { ...this.lineage, base_revision: this.conflict.draft?.revision ?? 0 };
    [this.conflict, this.lastError] = [null, null];
    this.replacements++;
    this.update(labels);
    this.notify();
    void this.save();
  }

  /**
   * Update the draft from the server's current assignment. Unsaved edits are never replaced, but cause a
   * conflict.
   */
  reconcile(fresh: Api["Assignment"]): void {
    this.latestLease = fresh.lease;
    const { writer, base_revision } = this.lineage;
    const changedElsewhere =
      fresh.draft && fresh.draft.writer !== writer && fresh.draft.revision !== base_revision;
    if (changedElsewhere && this.unsaved && !sameLabels(this.currentLabels, fresh.labels))
      this.conflict = fresh;
    else if (changedElsewhere) this.adopt(fresh);
    else if (this.blursChanged && fresh.photo.url === this.assignment.photo.url) {
      this.blursChanged = false;
      if (this.touched || this.unsaved) this.assignment = { ...this.assignment, hints: fresh.hints };
      else this.adopt(fresh);
    } else return;
    this.notify();
  }

  /** Switch to a newly blurred photo. After somebody else's blur, the next `reconcile` refreshes unedited labels. */
  changePhoto(photo: Api["Photo"], by: "self" | "other"): void {
    this.assignment = { ...this.assignment, photo };
    this.blursChanged ||= by === "other";
    this.notify();
  }

  /** Drop the draft, once its task's result is in the outbox. */
  discard(): void {
    [this.discarded, this.unsaved] = [true, false];
    this.store.remove(this.key);
  }

  private adopt(fresh: Api["Assignment"]): void {
    if (!sameLabels(this.currentLabels, fresh.labels)) {
      this.currentLabels = fresh.labels;
      this.replacements++;
    }
    if (this.unsaved) this.store.remove(this.key);
    this.assignment = { ...fresh, lease: this.assignment.lease, photo: this.assignment.photo };
    this.lineage = { ...this.lineage, base_revision: fresh.draft?.revision ?? 0 };
    [this.unsaved, this.lastError, this.conflict] = [false, null, null];
    this.edited ||= fresh.began_from === "draft";
  }

  private persist(): void {
    if (!this.unsaved) return;
    const { lease } = this.assignment;
    const heldUntil = this.held ? Date.now() + HOLD_MS : 0;
    const delayed = !!this.lastError || navigator.onLine === false;
    const copy = { ...this.lineage, lease, labels: this.currentLabels, heldUntil, delayed };
    this.stored = this.store.put(this.key, copy);
    // Remove the older copy, or it would later override what this editor saves to the server.
    if (!this.stored) this.store.remove(this.key);
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.unsaved || this.saving || this.conflict) return;
    const labels = this.currentLabels;
    this.saving = true;
    try {
      await saveDraft(this.assignment.lease, { ...labels, ...this.lineage });
      if (this.unsaved && this.currentLabels === labels) {
        this.unsaved = false;
        // Once this editor has closed, another may have stored newer edits.
        if (this.open || sameLabels(this.store.get(this.key)?.labels ?? {}, labels))
          this.store.remove(this.key);
      }
      this.lastError = null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.lastError = this.unsaved ? error : null;
      const copy = this.store.get(this.key);
      if (copy && this.lastError) this.store.put(this.key, { ...copy, delayed: true });
    } finally {
      this.saving = false;
    }
    // Once this editor has closed, the outbox takes over.
    if (this.open && this.unsaved && (!this.lastError || this.lastError.retryable)) {
      this.persist();
      this.timer ??= setTimeout(() => this.save(), this.lastError ? RETRY_MS : AUTOSAVE_MS);
    }
    this.notify();
  }
}
