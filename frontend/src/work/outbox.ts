/** Sends finished tasks to the server with retries, along with drafts and activity that closed pages left behind. */

import { type Api, ApiError, queryClient } from "../api/client";
import { Observable } from "../shell/observable";
import { abandonedActivityRequests, secondsAgo } from "./activity";
import { type DraftVersion, draftStore, type StoredDraft } from "./draft";
import { askQuestion, catchRefusal, reportActivity, saveDraft, skipTask, submitTask } from "./requests";
import { HOLD_MS, isAbandoned, LocalStore, sameJson } from "./storage";

export type TaskResult = { labels: Api["Labels"] } | { skip: string; question?: Question };
/** With the labels so far, which become the task's draft. */
export type Question = Api["Labels"] & Pick<Api["NewQuestionRequest"], "text" | "points">;

export interface Submission {
  lease: number;
  ending: TaskResult;
  moments: number[];
  /** Its `taskKey`. This and `lineage` are missing from submissions that earlier versions stored. */
  task?: string;
  lineage?: DraftVersion;
  /** Why the server refused it. It is kept until its author dismisses the message. */
  refusal?: Api["Error"];
}

/** A label, skip or draft that the server has permanently refused. */
export interface RefusedWork {
  what: "label" | "skip" | "draft";
  lease: number;
  task?: string;
  refusal: Api["Error"];
  labels?: Api["Labels"];
  dismiss(): void;
}

/** A claim that a submit carries, which saves a request of its own. */
export interface SubmitClaim {
  count: number;
  receive(assignments: Api["Assignment"][]): void;
}

const SEND_AFTER_MS = 150;
const MAX_BACKOFF_MS = 15_000;

export class Outbox extends Observable {
  /** Why the last attempt failed, while waiting to retry. */
  lastError: string | null = null;
  /** Set by the open labelling page, and asked before each submit is sent. */
  claimInSubmit: ((lease: number) => SubmitClaim | undefined) | undefined;
  private readonly submissions: LocalStore<Submission>;
  private readonly drafts: LocalStore<StoredDraft>;
  /** The tasks whose delayed draft arrived after their editor had closed, until their author has been told. */
  private readonly arrivals: LocalStore<true>;
  /**
   * Drafts that conflict with another device's. They are sent and reported once per visit, and never deleted
   * here.
   */
  private readonly conflicts = new Map<string, "reported" | "dismissed">();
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

  /** Start sending, and return a function that stops it when the user signs out. */
  start(): () => void {
    const stop = new AbortController();
    const prefixes = [this.submissions, this.arrivals].map((store) => store.keyOf(""));
    const follow = ({ key }: StorageEvent) =>
      prefixes.some((prefix) => key?.startsWith(prefix)) && this.notify();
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

  /** Store all the submissions, or store none and return false if localStorage is full. */
  add(submissions: Submission[]): boolean {
    if (!submissions.every((one) => this.submissions.put(one.lease, one))) {
      for (const { lease } of submissions) this.submissions.remove(lease);
      return false;
    }
    // They are stored safely, so delay sending to let the next task render first.
    setTimeout(() => {
      this.notify();
      void this.send();
    }, SEND_AFTER_MS);
    return true;
  }

  waiting(): Submission[] {
    return this.ordered().filter(({ refusal }) => !refusal);
  }

  refused(): RefusedWork[] {
    const submissions = this.ordered().flatMap(({ lease, ending, refusal }): RefusedWork[] => {
      const labels = "labels" in ending ? ending.labels : undefined;
      const dismiss = () => this.forget(this.submissions, lease);
      return refusal ? [{ what: labels ? "label" : "skip", lease, refusal, labels, dismiss }] : [];
    });
    const drafts = this.drafts.entries().flatMap(([task, { lease, labels, refusal }]): RefusedWork[] => {
      if (!refusal || this.conflicts.get(task) === "dismissed") return [];
      const dismiss = () => {
        if (!isDraftConflict(refusal)) return this.forget(this.drafts, task);
        this.conflicts.set(task, "dismissed");
        this.notify();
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
    this.notify();
  }

  private ordered(): Submission[] {
    const all = this.submissions.entries().map(([, submission]) => submission);
    return all.sort((a, b) => a.lease - b.lease);
  }

  private abandonedDrafts(): [string, StoredDraft][] {
    return this.drafts.entries().filter(([task, draft]) => {
      const due = !draft.refusal || (isDraftConflict(draft.refusal) && !this.conflicts.has(task));
      // Drafts that earlier versions stored have no lease, and are sent only when their task opens.
      return draft.lease && due && isAbandoned(draft);
    });
  }

  private async send(): Promise<void> {
    if (this.sending || !this.running) return;
    clearTimeout(this.timer);
    this.sending = true;
    const deliveries = [
      ...this.waiting().map((submission) => () => this.deliver(submission)),
      ...this.abandonedDrafts().map((entry) => () => this.deliverDraft(...entry)),
      ...abandonedActivityRequests(this.user),
    ];
    let lastError: string | null = null;
    for (const deliver of deliveries) {
      if (!this.running) break;
      try {
        await deliver();
      } catch (error) {
        lastError = (error as Error).message;
        // Stop only if the network is down: a server error may concern just this item, and must not block the rest.
        if (error instanceof ApiError && error.body.code === "offline" && error.status !== 413) break;
      }
    }
    this.sending = false;
    this.failures = lastError ? this.failures + 1 : 0;
    if (this.running) this.timer = setTimeout(() => this.send(), this.nextSendDelay());
    if (lastError === this.lastError) return;
    this.lastError = lastError;
    this.notify();
  }

  private nextSendDelay(): number {
    if (this.failures) return Math.min(250 * 2 ** this.failures, MAX_BACKOFF_MS);
    return this.waiting().length ? 0 : HOLD_MS;
  }

  private async deliver(submission: Submission): Promise<void> {
    const { lease, ending, moments, task, lineage } = submission;
    const activity = secondsAgo(moments);
    const refusal = await catchRefusal(
      "skip" in ending
        ? ending.question
          ? askQuestion(lease, { ...ending.question, ...lineage, activity })
          : skipTask(lease, { reason: ending.skip, activity })
        : this.submit(lease, { ...ending.labels, ...lineage, activity }),
    );
    if (refusal?.code === "invalid" && "labels" in ending) {
      // The project may have a new required field.
      void queryClient.invalidateQueries({ queryKey: ["project"] });
      // Save an invalid label as a draft for its author to fix, and still report its time.
      await catchRefusal(reportActivity({ lease }, activity));
      await catchRefusal(saveDraft(lease, { ...ending.labels, ...lineage }));
    }
    if (!refusal) return this.forget(this.submissions, lease);
    const kept = isErased(refusal) && "labels" in ending ? { labels: {} } : ending;
    const refused = { lease, task, ending: kept, moments: [], refusal };
    if (!this.submissions.put(lease, refused)) throw new Error(refusal.detail);
    this.notify();
  }

  private async submit(lease: number, body: Api["SubmissionRequest"]): Promise<void> {
    const claim = this.claimInSubmit?.(lease);
    const { assignments } = await submitTask(lease, { ...body, claim: claim?.count });
    if (assignments) claim?.receive(assignments);
  }

  private async deliverDraft(task: string, draft: StoredDraft): Promise<void> {
    const { lease, labels, writer, base_revision } = draft;
    // An editor that has since opened the task rewrites this copy, and is then responsible for it.
    const untouched = () => sameJson(this.drafts.get(task), draft);
    if (!untouched()) return;
    const refusal = await catchRefusal(saveDraft(lease, { ...labels, writer, base_revision }));
    if (!untouched()) return;
    if (refusal) {
      if (isDraftConflict(refusal)) this.conflicts.set(task, "reported");
      this.drafts.put(task, { ...draft, labels: isErased(refusal) ? {} : labels, refusal });
    } else {
      this.drafts.remove(task);
      if (draft.delayed) this.arrivals.put(task, true);
      void queryClient.invalidateQueries({ queryKey: ["late"] });
    }
    this.notify();
  }
}

export function isDraftConflict({ code }: Api["Error"]): boolean {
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
