/** When a person gave input. The server decides how much of the time between counts. */

import type { Api } from "../api/client";
import { refusalOf, reportActivity, type Subject } from "./requests";
import { type Held, HOLD_MS, isLeft, LocalStore, randomId } from "./storage";

const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "input", "compositionupdate"];
const REPORT_MS = 10_000;
/** Well under the server's idle gap, so that leaving out the moments between changes nothing. */
const SPACING_MS = 20_000;
/** Input comes many times a second. A browser that crashes loses this much. */
const STORE_MS = 1000;
/** The server refuses a whole request, label and all, for a moment that is over a year old. */
const MAX_AGE_MS = 364 * 86_400_000;

interface StoredActivity extends Held {
  subject: Subject;
  moments: number[];
}

function storeOf(user: Api["User"]) {
  return new LocalStore<StoredActivity>(user, "activity");
}

export function withMoment(moments: number[], now: number): number[] {
  const needless = now - (moments.at(-2) ?? Number.NEGATIVE_INFINITY) < SPACING_MS;
  return [...(needless ? moments.slice(0, -1) : moments), now];
}

/** As the API takes them: relative to the request, so the browser's clock need not be right. */
export function secondsAgo(moments: number[]): number[] {
  const ages = moments.map((moment) => Math.max(0, Date.now() - moment));
  return ages.filter((age) => age < MAX_AGE_MS).map((age) => age / 1000);
}

/** Resolves once the server has taken the moments or refused them for good. Sending them twice adds no time. */
function report(subject: Subject, moments: number[]): Promise<unknown> {
  return refusalOf(reportActivity(subject, secondsAgo(moments)));
}

/** The deliveries of time that closed pages could not report. Each rejects if it is worth trying again. */
export function leftActivity(user: Api["User"]): (() => Promise<void>)[] {
  const store = storeOf(user);
  return store
    .entries()
    .filter(([, stored]) => isLeft(stored))
    .map(([key, { subject, moments }]) => async () => {
      await report(subject, moments);
      if (store.get(key)?.moments.at(-1) === moments.at(-1)) store.remove(key);
    });
}

/** The time spent on one task or review item. What is not yet reported is also in the browser's storage. */
export class ActivityRecorder {
  /** Those not yet reported, after the last one that was. */
  moments = [Date.now()];
  private readonly store: LocalStore<StoredActivity>;
  private readonly key = randomId();
  private storedAt = 0;
  private held = false;

  constructor(
    user: Api["User"],
    private readonly subject: Subject,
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
    for (const name of INPUTS) window.addEventListener(name, () => this.note(), options);
    window.addEventListener("pagehide", leave, options);
    document.addEventListener("visibilitychange", () => this.flush(), options);
    const timer = setInterval(() => this.flush(), REPORT_MS);
    return () => {
      stop.abort();
      clearInterval(timer);
      leave();
    };
  }

  /** End the time with a request that reports the moments itself. `keep` says whether it has stored them. */
  handOver(keep: (moments: number[]) => boolean): boolean {
    const moments = withMoment(this.moments, Date.now());
    if (!keep(moments)) return false;
    this.moments = moments.slice(-1);
    this.persist();
    return true;
  }

  private note(): void {
    this.moments = withMoment(this.moments, Date.now());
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
      () => {}, // They go with the next report.
    );
  }
}
