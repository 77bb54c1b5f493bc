/** When a person gave input. The server decides how much of the time between counts. */

const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "input", "compositionupdate"];
const REPORT_MS = 10_000;
/** Well under the server's idle gap, so that leaving out the moments between changes nothing. */
const SPACING_MS = 20_000;

export function withMoment(moments: number[], now: number): number[] {
  const needless = now - (moments.at(-2) ?? Number.NEGATIVE_INFINITY) < SPACING_MS;
  return [...(needless ? moments.slice(0, -1) : moments), now];
}

/** As the API takes them: relative to the request, so the browser's clock need not be right. */
export function secondsAgo(moments: number[]): number[] {
  return moments.map((moment) => Math.max(0, Date.now() - moment) / 1000);
}

export class Activity {
  /** Those not yet reported, after the last one that was. */
  moments = [Date.now()];

  constructor(private readonly report: (activity: number[]) => Promise<unknown>) {}

  start(): () => void {
    const stop = new AbortController();
    const options = { signal: stop.signal, capture: true, passive: true };
    for (const name of INPUTS) window.addEventListener(name, () => this.note(), options);
    window.addEventListener("pagehide", () => this.flush(), options);
    document.addEventListener("visibilitychange", () => this.flush(), options);
    const timer = setInterval(() => this.flush(), REPORT_MS);
    return () => {
      stop.abort();
      clearInterval(timer);
      void this.flush();
    };
  }

  /** The moments, for a request that ends the task and reports them itself. */
  take(): number[] {
    const taken = withMoment(this.moments, Date.now());
    this.moments = taken.slice(-1);
    return taken;
  }

  private note(): void {
    this.moments = withMoment(this.moments, Date.now());
  }

  private async flush(): Promise<void> {
    const sent = this.moments;
    const last = sent.at(-1) ?? 0;
    if (sent.length < 2) return;
    await this.report(secondsAgo(sent)).then(
      () => {
        this.moments = [last, ...this.moments.filter((moment) => moment > last)];
      },
      () => {}, // They go with the next report.
    );
  }
}
