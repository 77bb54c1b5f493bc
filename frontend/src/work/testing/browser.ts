/** The parts of a browser that the code in `work/` needs. Vitest runs this before each test file. */

import { vi } from "vitest";

/** Stores its values as own properties, as a browser's does. */
class FakeStorage {
  [key: string]: unknown;
  #full = false;
  getItem(key: string) {
    return this[key] ?? null;
  }
  setItem(key: string, value: string) {
    if (this.#full) throw new Error("QuotaExceededError");
    this[key] = value;
  }
  removeItem(key: string) {
    delete this[key];
  }
  fill() {
    this.#full = true;
  }
}

class FakeChannel {
  static open = new Set<FakeChannel>();
  onmessage?: () => void;
  constructor(readonly name: string) {
    FakeChannel.open.add(this);
  }
  postMessage() {
    for (const other of FakeChannel.open) if (other !== this && other.name === this.name) other.onmessage?.();
  }
  close() {
    FakeChannel.open.delete(this);
  }
}

class PageRequest extends Request {
  constructor(path: string, init?: RequestInit) {
    super(new URL(path, "http://site.test"), init);
  }
}

export const browser = {
  storage: new FakeStorage(),
  answer: (_request: Request): Promise<Response> => Promise.reject(new TypeError("No server")),

  /** Simulate a crash: timers and listeners end without any event, and localStorage is kept. */
  crash() {
    const now = Date.now();
    vi.clearAllTimers().setSystemTime(now);
    FakeChannel.open.clear();
    vi.stubGlobal("window", new EventTarget());
    vi.stubGlobal("document", Object.assign(new EventTarget(), { cookie: "", documentElement: {} }));
  },

  fire(name: string) {
    (name === "visibilitychange" ? document : window).dispatchEvent(new Event(name));
  },
};

export function wait(milliseconds = 0): Promise<unknown> {
  return vi.advanceTimersByTimeAsync(milliseconds);
}

/** Start afresh, with timers that move only in `wait`. */
export function resetBrowser(): void {
  vi.useFakeTimers({ now: new Date("2030-01-01") });
  browser.storage = new FakeStorage();
  vi.stubGlobal("localStorage", browser.storage);
  browser.crash();
}

vi.stubGlobal("navigator", { language: "en" });
vi.stubGlobal("BroadcastChannel", FakeChannel);
vi.stubGlobal("Request", PageRequest);
vi.stubGlobal("fetch", (request: Request) => browser.answer(request));
// Node's own doesn't follow fake timers.
AbortSignal.timeout = (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};
resetBrowser();
vi.useRealTimers();
