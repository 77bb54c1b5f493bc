/** The open task and the prefetched one. Finishing shows the next at once, and the server hears after. */

import { type Api, ApiError, answer, api, inProject } from "../api/client";
import { Observable } from "../shell/observable";
import type { Draft } from "./draft";
import type { Outbox, Parcel } from "./outbox";

const SHEET = 20;
const EMPTY_POLL_MS = 10_000;
const RETRY_MS = 3000;

export class TaskQueue extends Observable {
  /** One task, or a sheet of confirm tasks. */
  open: Api["Assignment"][] = [];
  next: Api["Assignment"] | undefined;
  /** Those of the open tasks. */
  drafts: Draft[] = [];
  /** Null until the server has said that there is no task; then, how many others hold. */
  heldByOthers: number | null = null;
  error: ApiError | null = null;
  finished = 0;
  elsewhere = false;
  private claiming = false;
  private running = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly projectId: number,
    private readonly kind: Api["TaskKind"],
    private readonly outbox: Outbox,
  ) {
    super();
  }

  start(): () => void {
    this.running = true;
    const unsubscribe = this.outbox.subscribe(() => this.outbox.waiting().length || this.claim());
    void this.claim();
    return () => {
      this.running = false;
      clearTimeout(this.timer);
      unsubscribe();
      // Tasks with work in them, or on its way to them, stay their author's until the lease runs out.
      if (this.outbox.waiting().length || this.drafts.some(({ edited }) => edited)) return;
      api.DELETE("/api/projects/{project_id}/claim", inProject(this.projectId)).catch(() => {});
    };
  }

  /** End what is open. Throws, leaving it open, if the browser can't store the work. */
  finish(parcels: Parcel[]): void {
    for (const parcel of parcels) this.outbox.add(parcel);
    [this.open, this.next, this.drafts] = [this.next ? [this.next] : [], undefined, []];
    this.finished += parcels.length;
    this.changed();
  }

  /** Two editors on one task would overwrite each other's edits. */
  yieldToOtherTab(): void {
    [this.open, this.next, this.running, this.elsewhere] = [[], undefined, false, true];
    this.changed();
  }

  async claim(): Promise<void> {
    const sheets = this.kind === "confirm";
    if (this.claiming || !this.running || (sheets ? this.open.length : this.next)) return;
    clearTimeout(this.timer);
    this.claiming = true;
    const finished = this.finished;
    const ended = new Set(this.outbox.waiting().map(({ lease }) => lease));
    try {
      const body = { kind: this.kind, count: sheets ? SHEET : 2 };
      const reply = await answer(
        api.POST("/api/projects/{project_id}/claim", { ...inProject(this.projectId), body }),
      );
      if (finished === this.finished) this.take(reply, ended);
      this.error = null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.error = error;
    } finally {
      this.claiming = false;
    }
    this.changed();
    // An answer from before the last task was finished still lists that task.
    const stale = finished !== this.finished || ended.size > this.outbox.waiting().length;
    if (stale) void this.claim();
    else if (this.error ? this.error.passing : !this.open.length) {
      this.timer = setTimeout(() => this.claim(), this.error ? RETRY_MS : EMPTY_POLL_MS);
    }
  }

  /** What is open stays open whatever the server says: if it has passed on, submitting will tell. */
  private take({ assignments, held_by_others }: Api["Assignments"], ended: Set<number>): void {
    const fresh = assignments.filter(
      ({ lease, photo }) => !ended.has(lease) && photo.key !== this.open[0]?.photo.key,
    );
    if (!this.open.length) this.open = fresh.splice(0, this.kind === "confirm" ? SHEET : 1);
    this.next = fresh[0];
    this.heldByOthers = this.open.length || ended.size ? null : held_by_others;
  }
}
