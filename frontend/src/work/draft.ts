/** Unfinished work: in the browser's storage at once, and on the server a moment later. */

import { type Api, ApiError, answer, api } from "../api/client";
import { Observable } from "../shell/observable";
import { LocalStore } from "./storage";

type Labels = Api["LabelsRequest"];

const SERVER_MS = 1000;
const RETRY_MS = 5000;

export class Draft extends Observable {
  /** Why the server doesn't have the newest edits, if a try has failed. */
  trouble: ApiError | null = null;
  /** What the editor opens with. The browser's copy exists only while it is newer than the server's. */
  readonly opening: Api["Labels"];
  /** Another tab has opened the task since, and this one has let go of it. */
  elsewhere = false;
  edited: boolean;
  unsaved: Labels | null;
  private readonly shelf: LocalStore<Labels>;
  private readonly key: string;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving = false;
  private open = true;

  constructor(
    user: Api["User"],
    private readonly assignment: Api["Assignment"],
  ) {
    super();
    this.shelf = new LocalStore(user, "draft");
    // Not by lease: the same task comes back under a new one.
    this.key = `${assignment.photo.key}:${assignment.kind}:${assignment.round}`;
    this.unsaved = this.shelf.get(this.key);
    this.opening = this.unsaved ?? assignment.labels;
    this.edited = !!this.unsaved || assignment.began_from === "draft";
  }

  start(): () => void {
    const stop = new AbortController();
    const flush = () => void this.save();
    window.addEventListener("pagehide", flush, { signal: stop.signal });
    window.addEventListener("online", flush, { signal: stop.signal });
    document.addEventListener("visibilitychange", flush, { signal: stop.signal });
    const tabs = new BroadcastChannel(this.shelf.keyOf(this.key));
    tabs.onmessage = () => {
      // That tab has read the browser's copy, and carries on from it.
      [this.elsewhere, this.edited, this.unsaved] = [true, true, null];
      this.changed();
    };
    tabs.postMessage("opened");
    void this.save();
    return () => {
      tabs.close();
      stop.abort();
      this.open = false;
      flush();
    };
  }

  update(labels: Labels): void {
    const wasSaved = !this.unsaved;
    [this.unsaved, this.edited] = [labels, true];
    this.timer ??= setTimeout(() => this.save(), SERVER_MS);
    if (!this.shelf.put(this.key, labels)) this.shelf.remove(this.key);
    if (wasSaved) this.changed();
  }

  /** The work is in the outbox or on the server. */
  discard(): void {
    this.unsaved = null;
    this.shelf.remove(this.key);
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const body = this.unsaved;
    if (!body || this.saving) return;
    this.saving = true;
    try {
      await answer(
        api.PUT("/api/leases/{lease_id}/draft", {
          params: { path: { lease_id: this.assignment.lease } },
          body,
        }),
      );
      if (this.unsaved === body) this.discard();
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error;
    } finally {
      this.saving = false;
    }
    // Once this editor has closed, the next one takes over from the browser's copy.
    const again = this.open && (!this.trouble || this.trouble.passing);
    if (this.unsaved && again)
      this.timer ??= setTimeout(() => this.save(), this.trouble ? RETRY_MS : SERVER_MS);
    this.changed();
  }
}
