/** The open task and the prefetched one. Finishing shows the next at once, and the server hears after. */

import { type Api, ApiError, answer, api, inProject } from "../api/client";
import { Observable } from "../shell/observable";
import type { Outbox, Parcel } from "./outbox";

const EMPTY_POLL_MS = 10_000;
const RETRY_MS = 3000;

export class TaskQueue extends Observable {
  assignments: Api["Assignment"][] = [];
  /** Null until the server has said that there is no task; then, how many others hold. */
  heldByOthers: number | null = null;
  error: ApiError | null = null;
  finished = 0;
  private claiming = false;
  private running = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly projectId: number,
    private readonly kind: Api["ClaimRequest"]["kind"],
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
    };
  }

  /** Throws, leaving the task open, if the browser can't store the work. */
  finish(parcel: Parcel): void {
    this.outbox.add(parcel);
    this.assignments = this.assignments.filter(({ lease }) => lease !== parcel.lease);
    this.finished++;
    this.changed();
  }

  /** Let others have the tasks, unless finished work still has to reach them. */
  release(): void {
    if (!this.outbox.waiting().length)
      void api.DELETE("/api/projects/{project_id}/claim", inProject(this.projectId)).catch(() => {});
  }

  async claim(): Promise<void> {
    if (this.claiming || !this.running || this.assignments.length > 1) return;
    clearTimeout(this.timer);
    this.claiming = true;
    const finished = this.finished;
    const ended = new Set(this.outbox.waiting().map(({ lease }) => lease));
    try {
      const body = { kind: this.kind, count: 2 };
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
    else if (this.error ? this.error.passing : !this.assignments.length) {
      this.timer = setTimeout(() => this.claim(), this.error ? RETRY_MS : EMPTY_POLL_MS);
    }
  }

  /** The open task stays open whatever the server says: if it has passed on, submitting will tell. */
  private take({ assignments, held_by_others }: Api["Assignments"], ended: Set<number>): void {
    const [open] = this.assignments;
    const others = assignments.filter(({ lease, photo }) => !ended.has(lease) && photo.id !== open?.photo.id);
    this.assignments = [...(open ? [open] : []), ...others].slice(0, 2);
    this.heldByOthers = this.assignments.length || ended.size ? null : held_by_others;
  }
}
