/** Finished work on its way to the server. It outlasts the tab, the network and the login. */

import { type Api, ApiError, answer, api } from "../api/client";
import { Observable } from "../shell/observable";
import { secondsAgo } from "./activity";
import { LocalStore } from "./storage";

export type Ending = { labels: Api["LabelsRequest"] } | { skip: string };

export interface Parcel {
  lease: number;
  ending: Ending;
  moments: number[];
  /** Why the server won't take it. It stays until its author has seen that. */
  refusal?: Api["Error"];
}

const SEND_AFTER_MS = 50;
const MAX_WAIT_MS = 15_000;

export class Outbox extends Observable {
  /** Why the last try failed, while waiting for the next. */
  trouble: string | null = null;
  private readonly shelf: LocalStore<Parcel>;
  private running = false;
  private sending = false;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(user: Api["User"]) {
    super();
    this.shelf = new LocalStore(user, "outbox");
  }

  waiting(): Parcel[] {
    return this.parcels().filter((parcel) => !parcel.refusal);
  }

  refused(): Parcel[] {
    return this.parcels().filter((parcel) => parcel.refusal);
  }

  /** Send while this person is signed in. */
  start(): () => void {
    const stop = new AbortController();
    window.addEventListener("online", () => this.send(), { signal: stop.signal });
    window.addEventListener("storage", () => this.changed(), { signal: stop.signal });
    this.running = true;
    void this.send();
    return () => {
      this.running = false;
      stop.abort();
    };
  }

  add(parcel: Parcel): void {
    if (!this.shelf.put(parcel.lease, parcel)) throw new Error("The storage is full.");
    this.changed();
    // It is safe now, so showing the next task goes first.
    setTimeout(() => this.send(), SEND_AFTER_MS);
  }

  dismiss(lease: number): void {
    this.shelf.remove(lease);
    this.changed();
  }

  private parcels(): Parcel[] {
    return this.shelf
      .entries()
      .map(([, one]) => one)
      .sort((a, b) => a.lease - b.lease);
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    clearTimeout(this.timer);
    this.sending = true;
    try {
      for (let [parcel] = this.waiting(); parcel && this.running; [parcel] = this.waiting()) {
        const refusal = await deliver(parcel);
        if (refusal) this.shelf.put(parcel.lease, { ...parcel, refusal });
        else this.shelf.remove(parcel.lease);
        [this.trouble, this.failures] = [null, 0];
        this.changed();
      }
    } catch (error) {
      this.trouble = (error as Error).message;
      this.timer = setTimeout(() => this.send(), Math.min(500 * 2 ** this.failures++, MAX_WAIT_MS));
      this.changed();
    } finally {
      this.sending = false;
    }
  }
}

/** Resolves to the server's refusal, if any; rejects if it is worth trying again. */
async function deliver({ lease, ending, moments }: Parcel): Promise<Api["Error"] | undefined> {
  const params = { path: { lease_id: lease } };
  const activity = secondsAgo(moments);
  try {
    if ("skip" in ending)
      await answer(
        api.POST("/api/leases/{lease_id}/skip", { params, body: { reason: ending.skip, activity } }),
      );
    else
      await answer(
        api.POST("/api/leases/{lease_id}/submit", { params, body: { ...ending.labels, activity } }),
      );
  } catch (error) {
    if (!(error instanceof ApiError) || error.passing) throw error;
    // A label that needs mending comes back to its author as a draft.
    if (error.status === 400 && "labels" in ending)
      await api.PUT("/api/leases/{lease_id}/draft", { params, body: ending.labels });
    return error.body;
  }
}

const outboxes = new Map<number, Outbox>();

export function outboxOf(user: Api["User"]): Outbox {
  const outbox = outboxes.get(user.id) ?? new Outbox(user);
  outboxes.set(user.id, outbox);
  return outbox;
}
