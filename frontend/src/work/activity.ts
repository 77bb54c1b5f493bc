/** Records the times of the user's input. The server decides how much of the time between them counts as work. */

import type { Api } from "../api/client";
import { type ActivitySubject, catchRefusal, reportActivity } from "./requests";
import { HOLD_MS, isAbandoned, LocalStore, type PageOwned, randomId } from "./storage";

const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "input", "compositionupdate"];
const REPORT_MS = 10_000;
/** Well under the server's idle limit, so that dropping the timestamps in between doesn't change the total. */
const SPACING_MS = 20_000;
/** Throttles writes to localStorage. A browser that crashes loses at most this much time. */
const STORE_MS = 1000;
/** The server refuses a whole request, including its label, if a timestamp is over a year old. */
const MAX_AGE_MS = 364 * 86_400_000;

interface StoredActivity extends PageOwned {
  subject: ActivitySubject;
  moments: number[];
}

function storeOf(user: Api["User"]) {
  return new LocalStore<StoredActivity>(user, "activity");
}

export function appendMoment(moments: number[], now: number): number[] {
  const redundant = now - (moments.at(-2) ?? Number.NEGATIVE_INFINITY) < SPACING_MS;
  return [...(redundant ? moments.slice(0, -1) : moments), now];
}

/** Convert timestamps to the API's form, seconds before now, so that the browser's clock need not be right. */
export function secondsAgo(moments: number[]): number[] {
  const ages = moments.map((moment) => Math.max(0, Date.now() - moment));
  return ages.filter((age) => age < MAX_AGE_MS).map((age) => age / 1000);
}

/** Send timestamps, and resolve once they are accepted or permanently refused. Sending twice adds no time. */
function report(subject: ActivitySubject, moments: number[]): Promise<unknown> {
  return catchRefusal(reportActivity(subject, secondsAgo(moments)));
}

/** Return senders for the activity that closed pages could not report. Each rejects if it should be retried. */
export function abandonedActivityRequests(user: Api["User"]): (() => Promise<void>)[] {
  const store = storeOf(user);
  return store
    .entries()
    .filter(([, stored]) => isAbandoned(stored))
    .map(([key, { subject, moments }]) => async () => {
      await report(subject, moments);
      if (store.get(key)?.moments.at(-1) === moments.at(-1)) store.remove(key);
    });
}

/** Records the time spent on one task or review item. Unreported timestamps are also kept in localStorage. */
export class ActivityRecorder {
  /** The last reported timestamp, followed by those not yet reported. */
  moments = [Date.now()];
  private readonly store: LocalStore<StoredActivity>;
  private readonly key = randomId();
  private storedAt = 0;
  private held = false;

  constructor(
    user: Api["User"],
    private readonly subject: ActivitySubject,
  ) {
    this.store = storeOf(user);
  }

  start(): () => void {
    const stop = new AbortController();
    const options = { signal: stop.signal, capture: true, passive: true };
    const leave = () => {
      this.held = false;
      void this.flush();
    };
    for (const name of INPUTS) window.addEventListener(name, () => this.recordInput(), options);
    window.addEventListener("pagehide", leave, options);
    document.addEventListener("visibilitychange", () => this.flush(), options);
    const timer = setInterval(() => this.flush(), REPORT_MS);
    return () => {
      stop.abort();
      clearInterval(timer);
      leave();
    };
  }

  /** Pass the timestamps to a submission that reports them itself. `keep` returns whether it has stored them. */
  finishWith(keep: (moments: number[]) => boolean): boolean {
    const moments = appendMoment(this.moments, Date.now());
    if (!keep(moments)) return false;
    this.moments = moments.slice(-1);
    this.persist();
    return true;
  }

  private recordInput(): void {
    this.moments = appendMoment(this.moments, Date.now());
    this.held = true;
    if (Math.abs(Date.now() - this.storedAt) >= STORE_MS) this.persist();
  }

  private persist(): void {
    const { subject, moments } = this;
    this.storedAt = Date.now();
    if (moments.length < 2) this.store.remove(this.key);
    else this.store.put(this.key, { subject, moments, heldUntil: this.held ? Date.now() + HOLD_MS : 0 });
  }

  private async flush(): Promise<void> {
    const sent = this.moments;
    const last = sent.at(-1) ?? 0;
    if (sent.length < 2) return;
    this.persist();
    await report(this.subject, sent).then(
      () => {
        this.moments = [last, ...this.moments.filter((moment) => moment > last)];
        this.persist();
      },
      () => {}, // They are sent with the next report.
    );
  }
}
