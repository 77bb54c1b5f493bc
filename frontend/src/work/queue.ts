/** Manages the open task and the prefetched one. Finishing opens the next at once, and submits in the background. */

import { type Api, ApiError } from "../api/client";
import { checkPhoto, schedulePhotoChecks } from "../photo/checkPhoto";
import { Observable } from "../shell/observable";
import { Draft, draftStore, taskKey } from "./draft";
import type { Outbox, SubmitClaim, TaskResult } from "./outbox";
import { claimTasks, releaseTasks } from "./requests";

const CONFIRM_BATCH_SIZE = 20;
const OPEN_AND_PREFETCHED = 2;
const EMPTY_POLL_MS = 10_000;
const RETRY_MS = 3000;
const KEEP_FINISHED_EDITOR_MS = 150;

export class TaskQueue extends Observable {
  /** The drafts of the open tasks: one, or a batch of confirm tasks. */
  drafts: Draft[] = [];
  /** The prefetched task. It opens only after the server has confirmed that its photo may still be shown. */
  next: Api["Assignment"] | undefined;
  /** Null until the server has said that no task is available; then the number of tasks that others hold. */
  heldByOthers: number | null = null;
  error: ApiError | null = null;
  /** A message about the open task or the previous one. */
  notice: "photoGone" | "notHeld" | "newerDraft" | null = null;
  /** How many labels from this page the server has received. */
  done = 0;
  openInOtherTab = false;
  /** The leases whose result is still in the outbox, and whether each will count as done. */
  private readonly pendingLeases = new Map<number, boolean>();
  /** The tasks that had a draft in localStorage when the last claim was sent. */
  private unsentAtClaim = new Set<string>();
  private readonly cleanups = new Map<Draft, () => void>();
  private claiming = false;
  /** The state has changed since the last claim was sent, so its response may be stale. */
  private outdated = false;
  /** Counts the claims and closed tasks. The tasks in a submit's response are stale if it grew meanwhile. */
  private changes = 0;
  /** The lease whose submit brought the next tasks, so that no claim needs to follow it. */
  private toppedUpBy: number | undefined;
  private running = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly user: Api["User"],
    private readonly projectId: number,
    private readonly kind: Api["TaskKind"],
    private readonly outbox: Outbox,
  ) {
    super();
  }

  /** The user is no longer a member of the project, or it was deleted. */
  get accessLost(): boolean {
    return !!this.error && !this.error.retryable && [403, 404].includes(this.error.status);
  }

  start(): () => void {
    this.running = true;
    const unsubscribe = this.outbox.subscribe(() => this.onOutboxChange());
    this.outbox.claimInSubmit = (lease) => this.claimInSubmit(lease);
    const stopChecking = schedulePhotoChecks((resumed) => {
      void this.checkPhotos();
      if (resumed) void this.claim();
    });
    void this.claim();
    return () => {
      // Tasks with edits or unsent results stay reserved for their author until the lease expires.
      const keep =
        this.openInOtherTab || this.outbox.waiting().length || this.drafts.some(({ edited }) => edited);
      this.running = false;
      clearTimeout(this.timer);
      unsubscribe();
      this.outbox.claimInSubmit = undefined;
      stopChecking();
      this.close(this.drafts);
      if (!keep) releaseTasks(this.projectId).catch(() => {});
    };
  }

  /**
   * Finish the open tasks, with one result each. Returns false and leaves them open if the results can't be
   * stored.
   */
  finish(endings: TaskResult[], moments: number[]): boolean {
    const submissions = this.drafts.map(({ assignment, latestLease, key, lineage }, index) => {
      const ending = endings[index] as TaskResult;
      // A submit ends whichever lease holds the task, and a skip only the one that it names.
      const lease = "skip" in ending ? latestLease : assignment.lease;
      return { lease, task: key, lineage, ending, moments: index ? [] : moments };
    });
    if (!this.outbox.add(submissions)) return false;
    for (const { lease, ending } of submissions) this.pendingLeases.set(lease, "labels" in ending);
    for (const draft of this.drafts) draft.discard();
    this.close(this.drafts);
    [this.notice, this.heldByOthers] = [null, null];
    // The photo check is usually fast, so keep the finished editor on screen instead of flashing an empty one.
    if (this.next) setTimeout(() => this.drafts.length || this.notify(), KEEP_FINISHED_EDITOR_MS);
    else this.notify();
    void this.openNext();
    return true;
  }

  dismissNotice(): void {
    this.notice = null;
    this.notify();
  }

  /** Update the open photos after blur changes, and close any task whose photo may no longer be shown. */
  async checkPhotos(): Promise<void> {
    const check = async (draft: Draft) => {
      const { photo } = draft.assignment;
      const now = await checkPhoto(photo).catch(() => photo);
      if (now?.url === photo.url || !this.drafts.includes(draft) || draft.assignment.photo !== photo) return;
      if (now) draft.changePhoto(now, "other");
      else {
        this.close([draft]);
        this.notice = "photoGone";
        this.notify();
      }
      void this.claim();
    };
    await Promise.all(this.drafts.map(check));
  }

  /** Claim tasks, including those that the user already holds. A call during another claim repeats it afterwards. */
  async claim(): Promise<void> {
    this.changes++;
    this.outdated = true;
    if (this.claiming) return;
    clearTimeout(this.timer);
    this.claiming = true;
    while (this.outdated && this.running) {
      this.outdated = false;
      await this.claimOnce();
      this.notify();
    }
    this.claiming = false;
    if (!this.running) return;
    if (this.error?.retryable) this.timer = setTimeout(() => this.claim(), RETRY_MS);
    else if (!this.drafts.length) this.timer = setTimeout(() => this.claim(), EMPTY_POLL_MS);
  }

  /** Note what a claim's response can't know of yet, and return the function that applies that response. */
  private beginClaim(): (assignments: Api["Assignment"][]) => void {
    const ended = this.outbox.waiting();
    for (const { lease } of ended) this.pendingLeases.set(lease, this.pendingLeases.get(lease) ?? false);
    const unsent = new Set(
      draftStore(this.user)
        .entries()
        .map(([task]) => task),
    );
    const isEnded = (one: Api["Assignment"]) =>
      ended.some(({ lease, task }) => lease === one.lease || task === taskKey(one));
    return (assignments) => {
      this.unsentAtClaim = unsent;
      this.applyClaim(assignments.filter((one) => !isEnded(one)));
    };
  }

  /** Claim with the submit of a label from this page. A confirm batch is claimed after its last submit instead. */
  private claimInSubmit(lease: number): SubmitClaim | undefined {
    if (this.kind === "confirm" || !this.running || this.claiming || !this.pendingLeases.get(lease)) return;
    const [apply, changes] = [this.beginClaim(), this.changes];
    const receive = (assignments: Api["Assignment"][]) => {
      // Without a task, only a claim of its own says why there is none.
      if (!this.running || this.changes !== changes || !assignments.length) return;
      this.error = null;
      apply(assignments);
      if (this.drafts.length && !this.outdated) this.toppedUpBy = lease;
    };
    return { count: OPEN_AND_PREFETCHED, receive };
  }

  private async claimOnce(): Promise<void> {
    const [apply, resultsWaited] = [this.beginClaim(), this.outbox.waiting().length > 0];
    try {
      const response = await claimTasks(this.projectId, {
        kind: this.kind,
        count: this.kind === "confirm" ? CONFIRM_BATCH_SIZE : OPEN_AND_PREFETCHED,
      });
      this.error = null;
      if (this.outdated || !this.running) return;
      apply(response.assignments);
      this.heldByOthers =
        this.drafts.length || resultsWaited || this.outdated ? null : response.held_by_others;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.error = error;
      if (!error.retryable) this.next = undefined;
      if (this.accessLost) this.close(this.drafts);
    }
  }

  /** Apply a claim's response. An open task that is no longer held stays open, since a submit may still succeed. */
  private applyClaim(held: Api["Assignment"][]): void {
    if (this.notice === "notHeld") this.notice = null;
    for (const draft of this.drafts) {
      const fresh = held.find((one) => taskKey(one) === draft.key);
      const { replacements, lineage } = draft;
      if (fresh) draft.reconcile(fresh);
      else this.notice = "notHeld";
      if (draft.replacements > replacements && draft.lineage.base_revision !== lineage.base_revision)
        this.notice = "newerDraft";
    }
    // Its photo may be gone too.
    if (this.notice === "notHeld") void this.checkPhotos();
    if (!this.drafts.length) {
      const first = held.slice(0, this.kind === "confirm" ? CONFIRM_BATCH_SIZE : 1);
      if (first.some((one) => this.predatesDraftUpload(one))) this.outdated = true;
      else this.open(first);
    }
    const shown = this.drafts[0]?.assignment.photo.key;
    this.next = this.kind === "confirm" ? undefined : held.find(({ photo }) => photo.key !== shown);
  }

  private async openNext(): Promise<void> {
    const { next } = this;
    if (!next) return;
    const now = await checkPhoto(next.photo).catch(() => undefined);
    if (!this.running || this.drafts.length || this.next !== next) return;
    if (now?.url === next.photo.url && !this.predatesDraftUpload(next)) {
      this.next = undefined;
      this.open([next]);
      return this.notify();
    }
    // Claim again, to get this task with its current photo and labels, or another task.
    if (now !== undefined) this.next = undefined;
    await this.claim();
  }

  /** Whether the task's local draft reached the server after this assignment was requested, making it stale. */
  private predatesDraftUpload(assignment: Api["Assignment"]): boolean {
    const task = taskKey(assignment);
    return this.unsentAtClaim.has(task) && !draftStore(this.user).get(task);
  }

  private open(assignments: Api["Assignment"][]): void {
    this.drafts = assignments.map((assignment) => new Draft(this.user, assignment));
    for (const draft of this.drafts) {
      let { lastError } = draft;
      const unsubscribe = draft.subscribe(() => {
        if (draft.openInOtherTab) return this.yieldToOtherTab();
        // After a refusal or an outage, the task may have been reassigned or have another device's draft.
        if (draft.lastError?.body.code !== lastError?.body.code && !draft.lastError?.retryable)
          void this.claim();
        ({ lastError } = draft);
        this.notify();
      });
      const stop = draft.start();
      this.cleanups.set(draft, () => {
        unsubscribe();
        stop();
      });
      this.outbox.dismissArrival(draft.key);
    }
  }

  private close(drafts: Draft[]): void {
    this.drafts = this.drafts.filter((draft) => !drafts.includes(draft));
    this.changes += drafts.length;
    // The response to a claim in flight would still list the closed tasks.
    this.outdated ||= this.claiming && drafts.length > 0;
    for (const draft of drafts) {
      this.cleanups.get(draft)?.();
      this.cleanups.delete(draft);
    }
  }

  /** Two editors on one task would overwrite each other's edits. */
  private yieldToOtherTab(): void {
    [this.next, this.running, this.openInOtherTab] = [undefined, false, true];
    this.close(this.drafts);
    this.notify();
  }

  private onOutboxChange(): void {
    const waiting = new Set(this.outbox.waiting().map(({ lease }) => lease));
    const answered = [...this.pendingLeases].filter(([lease]) => !waiting.has(lease));
    if (!answered.length) return;
    const refused = new Set(this.outbox.refused().map(({ what, lease }) => what === "label" && lease));
    for (const [lease, counts] of answered) {
      this.pendingLeases.delete(lease);
      if (counts && !refused.has(lease)) this.done++;
    }
    this.notify();
    if (answered.every(([lease]) => lease === this.toppedUpBy)) return;
    if (this.kind !== "confirm" || !waiting.size) void this.claim();
  }
}
