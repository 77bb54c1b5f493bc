/** Work on its way to the server: finished tasks, and the drafts and time that closed pages left behind. */

import { type Api, ApiError, queries } from "../api/client";
import { Observable } from "../shell/observable";
import { leftActivity, secondsAgo } from "./activity";
import { draftStore, type Lineage, type StoredDraft } from "./draft";
import { refusalOf, reportActivity, saveDraft, skipTask, submitTask } from "./requests";
import { HOLD_MS, isLeft, LocalStore, sameJson } from "./storage";

export type Ending = { labels: Api["Labels"] } | { skip: string };

export interface Submission {
  lease: number;
  ending: Ending;
  moments: number[];
  /** Its `taskKey`. This and the lineage are missing from what earlier versions stored. */
  task?: string;
  lineage?: Lineage;
  /** Why the server won't take it. It stays until its author has seen that. */
  refusal?: Api["Error"];
}

/** Work that the server won't take. */
export interface Refused {
  what: "label" | "skip" | "draft";
  lease: number;
  task?: string;
  refusal: Api["Error"];
  labels?: Api["Labels"];
  dismiss(): void;
}

const SEND_AFTER_MS = 150;
const MAX_WAIT_MS = 15_000;

export class Outbox extends Observable {
  /** Why the last try failed, while waiting for the next. */
  trouble: string | null = null;
  private readonly submissions: LocalStore<Submission>;
  private readonly drafts: LocalStore<StoredDraft>;
  /** The tasks whose delayed draft arrived after their editor had closed, until their author has been told. */
  private readonly arrivals: LocalStore<true>;
  /** Drafts that clash with another device's. They are tried and reported once a visit, and never deleted here. */
  private readonly clashes = new Map<string, "reported" | "dismissed">();
  private running = false;
  private sending = false;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly user: Api["User"]) {
    super();
    this.submissions = new LocalStore(user, "outbox");
    this.drafts = draftStore(user);
    this.arrivals = new LocalStore(user, "arrival");
  }

  /** Send while this person is signed in. */
  start(): () => void {
    const stop = new AbortController();
    const prefixes = [this.submissions, this.arrivals].map((store) => store.keyOf(""));
    const follow = ({ key }: StorageEvent) =>
      prefixes.some((prefix) => key?.startsWith(prefix)) && this.changed();
    window.addEventListener("online", () => this.send(), { signal: stop.signal });
    window.addEventListener("storage", follow, { signal: stop.signal });
    this.running = true;
    void this.send();
    return () => {
      this.running = false;
      clearTimeout(this.timer);
      stop.abort();
    };
  }

  /** Takes all of them, or returns false and takes none because the browser's storage is full. */
  add(submissions: Submission[]): boolean {
    if (!submissions.every((one) => this.submissions.put(one.lease, one))) {
      for (const { lease } of submissions) this.submissions.remove(lease);
      return false;
    }
    // They are safe now, so showing the next task goes first.
    setTimeout(() => {
      this.changed();
      void this.send();
    }, SEND_AFTER_MS);
    return true;
  }

  waiting(): Submission[] {
    return this.ordered().filter(({ refusal }) => !refusal);
  }

  refused(): Refused[] {
    const submissions = this.ordered().flatMap(({ lease, ending, refusal }): Refused[] => {
      const labels = "labels" in ending ? ending.labels : undefined;
      const dismiss = () => this.forget(this.submissions, lease);
      return refusal ? [{ what: labels ? "label" : "skip", lease, refusal, labels, dismiss }] : [];
    });
    const drafts = this.drafts.entries().flatMap(([task, { lease, labels, refusal }]): Refused[] => {
      if (!refusal || this.clashes.get(task) === "dismissed") return [];
      const dismiss = () => {
        if (!isClash(refusal)) return this.forget(this.drafts, task);
        this.clashes.set(task, "dismissed");
        this.changed();
      };
      return [{ what: "draft", lease, task, refusal, labels, dismiss }];
    });
    return [...submissions, ...drafts];
  }

  arrived(): string[] {
    return this.arrivals.entries().map(([task]) => task);
  }

  dismissArrival(task: string): void {
    if (this.arrivals.get(task)) this.forget(this.arrivals, task);
  }

  private forget(store: LocalStore<unknown>, key: string | number): void {
    store.remove(key);
    this.changed();
  }

  private ordered(): Submission[] {
    const all = this.submissions.entries().map(([, submission]) => submission);
    return all.sort((a, b) => a.lease - b.lease);
  }

  private leftDrafts(): [string, StoredDraft][] {
    return this.drafts.entries().filter(([task, draft]) => {
      const due = !draft.refusal || (isClash(draft.refusal) && !this.clashes.has(task));
      // What earlier versions stored names no lease, and waits for its task to open.
      return draft.lease && due && isLeft(draft);
    });
  }

  private async send(): Promise<void> {
    if (this.sending || !this.running) return;
    clearTimeout(this.timer);
    this.sending = true;
    const deliveries = [
      ...this.waiting().map((submission) => () => this.deliver(submission)),
      ...this.leftDrafts().map((entry) => () => this.deliverDraft(...entry)),
      ...leftActivity(this.user),
    ];
    let trouble: string | null = null;
    for (const deliver of deliveries) {
      if (!this.running) break;
      try {
        await deliver();
      } catch (error) {
        trouble = (error as Error).message;
        // An error that the server gave may concern this one alone, which must not hold up the rest.
        if (error instanceof ApiError && error.body.code === "offline" && error.status !== 413) break;
      }
    }
    this.sending = false;
    this.failures = trouble ? this.failures + 1 : 0;
    const wait = trouble
      ? Math.min(250 * 2 ** this.failures, MAX_WAIT_MS)
      : this.waiting().length
        ? 0
        : HOLD_MS;
    if (this.running) this.timer = setTimeout(() => this.send(), wait);
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.changed();
  }

  private async deliver(submission: Submission): Promise<void> {
    const { lease, ending, moments, task, lineage } = submission;
    const activity = secondsAgo(moments);
    const refusal = await refusalOf(
      "skip" in ending
        ? skipTask(lease, { reason: ending.skip, activity })
        : submitTask(lease, { ...ending.labels, ...lineage, activity }),
    );
    if (refusal?.code === "invalid" && "labels" in ending) {
      // A label that needs mending comes back to its author as a draft, and its time counts all the same.
      await refusalOf(reportActivity({ lease }, activity));
      await refusalOf(saveDraft(lease, { ...ending.labels, ...lineage }));
    }
    if (!refusal) return this.forget(this.submissions, lease);
    const kept = isErased(refusal) && "labels" in ending ? { labels: {} } : ending;
    const refused = { lease, task, ending: kept, moments: [], refusal };
    if (!this.submissions.put(lease, refused)) throw new Error(refusal.detail);
    this.changed();
  }

  private async deliverDraft(task: string, draft: StoredDraft): Promise<void> {
    const { lease, labels, writer, base_revision } = draft;
    // An editor that has opened the task since carries on from this copy, and writes it anew.
    const untouched = () => sameJson(this.drafts.get(task), draft);
    if (!untouched()) return;
    const refusal = await refusalOf(saveDraft(lease, { ...labels, writer, base_revision }));
    if (!untouched()) return;
    if (refusal) {
      if (isClash(refusal)) this.clashes.set(task, "reported");
      this.drafts.put(task, { ...draft, labels: isErased(refusal) ? {} : labels, refusal });
    } else {
      this.drafts.remove(task);
      if (draft.delayed) this.arrivals.put(task, true);
      void queries.invalidateQueries({ queryKey: ["late"] });
    }
    this.changed();
  }
}

export function isClash({ code }: Api["Error"]): boolean {
  return code === "draft_changed";
}

/** Nothing of an erased photo may be kept, its text included. */
function isErased({ code }: Api["Error"]): boolean {
  return code === "erased";
}

const outboxes = new Map<number, Outbox>();

export function outboxOf(user: Api["User"]): Outbox {
  const outbox = outboxes.get(user.id) ?? new Outbox(user);
  outboxes.set(user.id, outbox);
  return outbox;
}
