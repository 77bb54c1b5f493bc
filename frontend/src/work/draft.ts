/** Unfinished work: in the browser's storage at once, and on the server a moment later. */

import { type Api, ApiError } from "../api/client";
import { Observable } from "../shell/observable";
import { saveDraft } from "./requests";
import { type Held, HOLD_MS, LocalStore, randomId } from "./storage";
import { sameWork } from "./versions";

type Labels = Api["Labels"];

const SERVER_MS = 1000;
const RETRY_MS = 5000;

/** What lets the server tell whether a write would replace work that its writer has never seen. */
export interface Lineage {
  writer: string;
  base_revision: number;
}

/** The browser's copy of a draft. It exists only while the server lacks it. */
export interface StoredDraft extends Held, Lineage {
  lease: number;
  labels: Labels;
  /** A save failed or the browser was offline, so its author is told when it reaches the server. */
  delayed?: boolean;
  /** Why the server won't take it. */
  refusal?: Api["Error"];
}

export function draftStore(user: Api["User"]) {
  return new LocalStore<StoredDraft>(user, "draft");
}

/** Names a task in the browser's storage. Its lease would not do: the same task comes back under a new one. */
export function taskKey({ photo, kind, round }: Api["Assignment"]): string {
  return `${photo.key}:${kind}:${round}`;
}

export class Draft extends Observable {
  readonly key: string;
  /** The newest work, which is what an editor opens with. */
  opening: Labels;
  /** How often `opening` was replaced by something that the editor doesn't show. */
  replacements = 0;
  /** Whether there is work in the task, from now or from earlier. */
  edited: boolean;
  /** Whether the person has changed anything since the task opened. */
  touched = false;
  /** Whether the server lacks the newest edits. */
  unsaved = false;
  /** False while the browser's storage is too full for them. */
  stored = true;
  /** Why the last try to save them failed. */
  trouble: ApiError | null = null;
  /** The task with another device's draft, while the person has to choose between that and this one. */
  rival: Api["Assignment"] | null = null;
  /** Another tab has opened the task since, and this one has let go of it. */
  elsewhere = false;
  lineage: Lineage;
  /** The lease that holds the task now. `assignment` keeps the first, from whose start time is counted. */
  latestLease = 0;
  private readonly store: LocalStore<StoredDraft>;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving = false;
  private open = true;
  /** Whether the outbox is to leave the browser's copy to this editor. */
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
    this.opening = copy ? (copy.labels ?? copy) : assignment.labels;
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
      // That tab has read the browser's copy, and carries on from it.
      [this.elsewhere, this.unsaved] = [true, false];
      this.changed();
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
    if (this.discarded || this.elsewhere) return;
    const before = [this.unsaved, this.stored].join();
    [this.opening, this.unsaved, this.edited, this.touched] = [labels, true, true, true];
    this.held = this.open;
    this.timer ??= setTimeout(() => this.save(), SERVER_MS);
    this.persist();
    if (before !== [this.unsaved, this.stored].join()) this.changed();
  }

  /** End a conflict with the labels that the person chose, which may be either version or both joined. */
  choose(labels: Labels): void {
    if (!this.rival) return;
    this.lineage = { ...this.lineage, base_revision: this.rival.draft?.revision ?? 0 };
    [this.rival, this.trouble] = [null, null];
    this.replacements++;
    this.update(labels);
    this.changed();
    void this.save();
  }

  /** Take in the task as the server has it now. Unsaved edits are never replaced: they lead to a conflict. */
  reconcile(fresh: Api["Assignment"]): void {
    this.latestLease = fresh.lease;
    const { writer, base_revision } = this.lineage;
    const overtaken = fresh.draft && fresh.draft.writer !== writer && fresh.draft.revision !== base_revision;
    if (overtaken && this.unsaved && !sameWork(this.opening, fresh.labels)) this.rival = fresh;
    else if (overtaken) this.adopt(fresh);
    else if (this.blursChanged && fresh.photo.url === this.assignment.photo.url) {
      this.blursChanged = false;
      if (this.touched || this.unsaved) this.assignment = { ...this.assignment, hints: fresh.hints };
      else this.adopt(fresh);
    } else return;
    this.changed();
  }

  /** Show a new copy of the photo. If somebody else blurred it, the next `reconcile` renews untouched labels. */
  changePhoto(photo: Api["Photo"], by: "self" | "other"): void {
    this.assignment = { ...this.assignment, photo };
    this.blursChanged ||= by === "other";
    this.changed();
  }

  /** The work has gone to the outbox. */
  discard(): void {
    [this.discarded, this.unsaved] = [true, false];
    this.store.remove(this.key);
  }

  private adopt(fresh: Api["Assignment"]): void {
    if (!sameWork(this.opening, fresh.labels)) {
      this.opening = fresh.labels;
      this.replacements++;
    }
    if (this.unsaved) this.store.remove(this.key);
    this.assignment = { ...fresh, lease: this.assignment.lease, photo: this.assignment.photo };
    this.lineage = { ...this.lineage, base_revision: fresh.draft?.revision ?? 0 };
    [this.unsaved, this.trouble, this.rival] = [false, null, null];
    this.edited ||= fresh.began_from === "draft";
  }

  private persist(): void {
    if (!this.unsaved) return;
    const { lease } = this.assignment;
    const heldUntil = this.held ? Date.now() + HOLD_MS : 0;
    const delayed = !!this.trouble || navigator.onLine === false;
    const copy = { ...this.lineage, lease, labels: this.opening, heldUntil, delayed };
    this.stored = this.store.put(this.key, copy);
    // An older copy must not outrank what the server gets from here.
    if (!this.stored) this.store.remove(this.key);
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.unsaved || this.saving || this.rival) return;
    const labels = this.opening;
    this.saving = true;
    try {
      await saveDraft(this.assignment.lease, { ...labels, ...this.lineage });
      if (this.unsaved && this.opening === labels) {
        this.unsaved = false;
        // Once this editor has closed, another may have stored newer edits.
        if (this.open || sameWork(this.store.get(this.key)?.labels ?? {}, labels))
          this.store.remove(this.key);
      }
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = this.unsaved ? error : null;
      const copy = this.store.get(this.key);
      if (copy && this.trouble) this.store.put(this.key, { ...copy, delayed: true });
    } finally {
      this.saving = false;
    }
    // Once this editor has closed, the outbox takes over.
    if (this.open && this.unsaved && (!this.trouble || this.trouble.passing)) {
      this.persist();
      this.timer ??= setTimeout(() => this.save(), this.trouble ? RETRY_MS : SERVER_MS);
    }
    this.changed();
  }
}
