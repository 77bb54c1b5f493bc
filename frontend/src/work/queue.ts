/** The open task and the prefetched one. Finishing goes on to the next, and the server hears after. */

import { type Api, ApiError } from "../api/client";
import { checkPhoto, whenDue } from "../photo/check";
import { Observable } from "../shell/observable";
import { Draft, draftStore, taskKey } from "./draft";
import type { Ending, Outbox } from "./outbox";
import { claimTasks, releaseTasks } from "./requests";

const SHEET = 20;
const EMPTY_POLL_MS = 10_000;
const RETRY_MS = 3000;
const LINGER_MS = 150;

export class TaskQueue extends Observable {
  /** Those of what is open: one task, or a sheet of confirm tasks. */
  drafts: Draft[] = [];
  /** It opens only once the server has said again that its photo may be shown. */
  next: Api["Assignment"] | undefined;
  /** Null until the server has said that there is no task; then, how many others hold. */
  heldByOthers: number | null = null;
  error: ApiError | null = null;
  /** What has happened to the open task, or to the one before it. */
  news: "photoGone" | "notHeld" | "newerDraft" | null = null;
  /** The labels from this page that the server has taken. */
  done = 0;
  elsewhere = false;
  /** The leases whose ending is still in the outbox, and whether each will count as done. */
  private readonly unanswered = new Map<number, boolean>();
  /** The tasks that had a draft in the browser's storage when the last claim was sent. */
  private unsentAtClaim = new Set<string>();
  private readonly stops = new Map<Draft, () => void>();
  private claiming = false;
  /** Something has happened that the last claim's answer may not know of. */
  private outdated = false;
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

  /** The person is no longer a member of the project, or it is gone. */
  get shutOut(): boolean {
    return !!this.error && !this.error.passing && [403, 404].includes(this.error.status);
  }

  start(): () => void {
    this.running = true;
    const unsubscribe = this.outbox.subscribe(() => this.followOutbox());
    const stopChecking = whenDue((cameBack) => {
      void this.checkPhotos();
      if (cameBack) void this.claim();
    });
    void this.claim();
    return () => {
      // Tasks with work in them, or on its way to them, stay their author's until the lease runs out.
      const keep = this.elsewhere || this.outbox.waiting().length || this.drafts.some(({ edited }) => edited);
      this.running = false;
      clearTimeout(this.timer);
      unsubscribe();
      stopChecking();
      this.close(this.drafts);
      if (!keep) releaseTasks(this.projectId).catch(() => {});
    };
  }

  /** End what is open, with one ending for each task. Returns false, leaving it open, if that can't be stored. */
  finish(endings: Ending[], moments: number[]): boolean {
    const submissions = this.drafts.map(({ assignment, latestLease, key, lineage }, index) => {
      const ending = endings[index] as Ending;
      // A submit ends whichever lease holds the task, and a skip only the one that it names.
      const lease = "skip" in ending ? latestLease : assignment.lease;
      return { lease, task: key, lineage, ending, moments: index ? [] : moments };
    });
    if (!this.outbox.add(submissions)) return false;
    for (const { lease, ending } of submissions) this.unanswered.set(lease, "labels" in ending);
    for (const draft of this.drafts) draft.discard();
    this.close(this.drafts);
    [this.news, this.heldByOthers] = [null, null];
    // The check mostly takes no longer than drawing an empty editor would, so the finished one stays that long.
    if (this.next) setTimeout(() => this.drafts.length || this.changed(), LINGER_MS);
    else this.changed();
    void this.openNext();
    return true;
  }

  dismissNews(): void {
    this.news = null;
    this.changed();
  }

  /** Follow changes to the blurs of what is open, and leave a task whose photo may no longer be shown. */
  async checkPhotos(): Promise<void> {
    const check = async (draft: Draft) => {
      const { photo } = draft.assignment;
      const now = await checkPhoto(photo).catch(() => photo);
      if (now?.url === photo.url || !this.drafts.includes(draft) || draft.assignment.photo !== photo) return;
      if (now) draft.changePhoto(now, "other");
      else {
        this.close([draft]);
        this.news = "photoGone";
        this.changed();
      }
      void this.claim();
    };
    await Promise.all(this.drafts.map(check));
  }

  /** Ask for the tasks that the person holds, topped up. Asked during another claim, it follows that one. */
  async claim(): Promise<void> {
    this.outdated = true;
    if (this.claiming) return;
    clearTimeout(this.timer);
    this.claiming = true;
    while (this.outdated && this.running) {
      this.outdated = false;
      await this.claimOnce();
      this.changed();
    }
    this.claiming = false;
    const wait = this.error?.passing ? RETRY_MS : !this.drafts.length && EMPTY_POLL_MS;
    if (wait && this.running) this.timer = setTimeout(() => this.claim(), wait);
  }

  private async claimOnce(): Promise<void> {
    const ended = this.outbox.waiting();
    for (const { lease } of ended) this.unanswered.set(lease, this.unanswered.get(lease) ?? false);
    const unsent = new Set(
      draftStore(this.user)
        .entries()
        .map(([task]) => task),
    );
    try {
      const reply = await claimTasks(this.projectId, {
        kind: this.kind,
        count: this.kind === "confirm" ? SHEET : 2,
      });
      this.error = null;
      if (this.outdated || !this.running) return;
      this.unsentAtClaim = unsent;
      const isEnded = (one: Api["Assignment"]) =>
        ended.some(({ lease, task }) => lease === one.lease || task === taskKey(one));
      this.take(reply.assignments.filter((one) => !isEnded(one)));
      this.heldByOthers = this.drafts.length || ended.length || this.outdated ? null : reply.held_by_others;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.error = error;
      if (!error.passing) this.next = undefined;
      if (this.shutOut) this.close(this.drafts);
    }
  }

  /** What is open stays open even if it is no longer held: it may still be free, and submitting will tell. */
  private take(held: Api["Assignment"][]): void {
    if (this.news === "notHeld") this.news = null;
    for (const draft of this.drafts) {
      const fresh = held.find((one) => taskKey(one) === draft.key);
      const { replacements, lineage } = draft;
      if (fresh) draft.reconcile(fresh);
      else this.news = "notHeld";
      if (draft.replacements > replacements && draft.lineage.base_revision !== lineage.base_revision)
        this.news = "newerDraft";
    }
    // Its photo may be gone too.
    if (this.news === "notHeld") void this.checkPhotos();
    if (!this.drafts.length) {
      const first = held.slice(0, this.kind === "confirm" ? SHEET : 1);
      if (first.some((one) => this.lacksDraft(one))) this.outdated = true;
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
    if (now?.url === next.photo.url && !this.lacksDraft(next)) {
      this.next = undefined;
      this.open([next]);
      return this.changed();
    }
    // A claim gives the task with the photo and the labels as they are now, or another task.
    if (now !== undefined) this.next = undefined;
    await this.claim();
  }

  /** Whether a draft has left the browser's storage for the server since this assignment was asked for. */
  private lacksDraft(assignment: Api["Assignment"]): boolean {
    const task = taskKey(assignment);
    return this.unsentAtClaim.has(task) && !draftStore(this.user).get(task);
  }

  private open(assignments: Api["Assignment"][]): void {
    this.drafts = assignments.map((assignment) => new Draft(this.user, assignment));
    for (const draft of this.drafts) {
      let { trouble } = draft;
      const unsubscribe = draft.subscribe(() => {
        if (draft.elsewhere) return this.yieldToOtherTab();
        // After a refusal or an outage, the task may have changed hands or have another device's draft.
        if (draft.trouble?.body.code !== trouble?.body.code && !draft.trouble?.passing) void this.claim();
        ({ trouble } = draft);
        this.changed();
      });
      const stop = draft.start();
      this.stops.set(draft, () => {
        unsubscribe();
        stop();
      });
      this.outbox.dismissArrival(draft.key);
    }
  }

  private close(drafts: Draft[]): void {
    this.drafts = this.drafts.filter((draft) => !drafts.includes(draft));
    // An answer from before a task was closed still lists that task.
    this.outdated ||= this.claiming && drafts.length > 0;
    for (const draft of drafts) {
      this.stops.get(draft)?.();
      this.stops.delete(draft);
    }
  }

  /** Two editors on one task would overwrite each other's edits. */
  private yieldToOtherTab(): void {
    [this.next, this.running, this.elsewhere] = [undefined, false, true];
    this.close(this.drafts);
    this.changed();
  }

  private followOutbox(): void {
    const waiting = new Set(this.outbox.waiting().map(({ lease }) => lease));
    const answered = [...this.unanswered].filter(([lease]) => !waiting.has(lease));
    if (!answered.length) return;
    const refused = new Set(this.outbox.refused().map(({ what, lease }) => what === "label" && lease));
    for (const [lease, counts] of answered) {
      this.unanswered.delete(lease);
      if (counts && !refused.has(lease)) this.done++;
    }
    this.changed();
    if (this.kind !== "confirm" || !waiting.size) void this.claim();
  }
}
