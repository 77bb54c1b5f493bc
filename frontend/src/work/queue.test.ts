import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import type { Draft } from "./draft";
import { mergeLabels } from "./draftMerge";
import { Outbox } from "./outbox";
import { TaskQueue } from "./queue";
import { browser, resetBrowser, wait } from "./testing/browser";
import { keywords, Server, USER } from "./testing/server";

/** The labelling page, as it starts. */
class Page extends TaskQueue {
  readonly stop: () => void;
  /** The URL of every photo that was ever open. */
  readonly shown = new Set<string>();

  constructor(
    kind: "weak" | "confirm" = "weak",
    readonly box = new Outbox(USER),
  ) {
    super(USER, 1, kind, box);
    this.subscribe(() => {
      for (const { assignment } of this.drafts) this.shown.add(assignment.photo.url);
    });
    this.stop = this.start();
    box.start();
  }

  get draft() {
    return this.drafts[0] as Draft;
  }

  get leases() {
    return this.drafts.map(({ assignment }) => assignment.lease);
  }

  submit() {
    return this.finish(
      this.drafts.map(({ currentLabels }) => ({ labels: currentLabels })),
      [],
    );
  }
}

async function opened(kind?: "confirm") {
  const page = new Page(kind);
  await wait();
  return page;
}

beforeEach(resetBrowser);

test("the next task opens after one check of its photo, without waiting for the submit", async () => {
  const server = new Server(3);
  const page = await opened();
  server.delays = { photo: 20, submit: 5000 };
  page.submit();
  await wait(19);
  expect(page.leases).toEqual([]);
  await wait(1);
  expect([page.leases, page.done, server.requests]).toEqual([[2], 0, ["POST claim", "GET photo"]]);
  await wait(6000);
  expect([page.leases, page.next?.lease, page.done]).toEqual([[2], 3, 1]);
});

test("a submit brings the next task, and a claim follows only once there is none", async () => {
  const server = new Server(3);
  const page = await opened();
  const posts = () => server.requests.filter((request) => request.startsWith("POST"));
  page.submit();
  await wait(200);
  expect([page.leases, page.next?.lease, posts()]).toEqual([[2], 3, ["POST claim", "POST submit"]]);
  for (const _ of [2, 3]) {
    page.submit();
    await wait(200);
  }
  expect([page.heldByOthers, posts().slice(2)]).toEqual([0, ["POST submit", "POST submit", "POST claim"]]);
});

test("a slow submit's response doesn't reopen a task that was finished meanwhile", async () => {
  const server = new Server(3);
  const page = await opened();
  server.delays.submit = 2000;
  page.submit();
  await wait(200);
  page.submit();
  page.shown.clear();
  await wait(10_000);
  expect([[...page.shown], page.leases, page.done]).toEqual([["/p3?v=0"], [3], 2]);
});

test("a prefetched photo that was blurred since opens as its new copy, with the new pre-fill", async () => {
  const server = new Server(2);
  server.task(2).prefill = keywords("京A12345");
  const page = await opened();
  Object.assign(server.task(2), { blurs: 1, prefill: keywords() });
  page.submit();
  await wait(200);
  expect([[...page.shown], page.draft.currentLabels]).toEqual([["/p1?v=0", "/p2?v=1"], keywords()]);
});

test("a prefetched photo that is gone is skipped", async () => {
  const server = new Server(3);
  const page = await opened();
  server.task(2).state = "erased";
  page.submit();
  await wait(200);
  expect([...page.shown]).toEqual(["/p1?v=0", "/p3?v=0"]);
});

test.each(["down", "proxy404", "portalPage", "portalJson"] as const)(
  "the next photo waits while the network is %s, and opens once it is back",
  async (network) => {
    const server = new Server(2);
    const page = await opened();
    server.network = network;
    page.submit();
    await wait(20_000);
    expect([page.leases, page.next?.lease, page.accessLost]).toEqual([[], 2, false]);
    server.network = "up";
    await wait(3000);
    expect(page.leases).toEqual([2]);
  },
);

test.each(["online", "visibilitychange", "half a minute"])(
  "an open photo is checked after %s",
  async (cause) => {
    const server = new Server();
    server.task().prefill = keywords("京A12345");
    const page = await opened();
    Object.assign(server.task(), { blurs: 1, prefill: keywords() });
    browser.fire(cause);
    await wait(cause === "half a minute" ? 30_000 : 0);
    expect([page.draft.assignment.photo.url, page.draft.currentLabels]).toEqual(["/p1?v=1", keywords()]);
  },
);

test("a new blur on an open photo leaves the person's edits alone", async () => {
  const server = new Server();
  const page = await opened();
  page.draft.update(keywords("一"));
  server.task().blurs++;
  await wait(30_000);
  expect(page.draft).toMatchObject({
    currentLabels: keywords("一"),
    replacements: 0,
    assignment: { photo: { url: "/p1?v=1" } },
  });
});

test("an open photo that is gone is closed with a notice, and a confirm batch keeps the other answers", async () => {
  const server = new Server(3);
  const page = await opened("confirm");
  page.draft.update(keywords("一"));
  server.task(2).state = "erased";
  await wait(30_000);
  expect([page.leases, page.notice, page.draft.currentLabels]).toEqual([[1, 3], "photoGone", keywords("一")]);
});

test("a photo is left as soon as its draft is refused as erased", async () => {
  const server = new Server(2);
  const page = await opened();
  server.task().state = "erased";
  page.draft.update(keywords("一"));
  await wait(2000);
  expect([page.leases, page.notice]).toEqual([[2], "photoGone"]);
});

test("an idle page doesn't renew its lease", async () => {
  const server = new Server(2);
  await opened();
  await wait(600_000);
  expect(server.requests.filter((request) => request !== "GET photo")).toEqual(["POST claim"]);
});

test("a slow answer that still lists a finished task doesn't open it again", async () => {
  const server = new Server(1);
  const page = await opened();
  server.delays.claim = 2000;
  void page.claim();
  await wait(10);
  page.submit();
  page.shown.clear();
  await wait(10_000);
  expect([page.shown.size, page.heldByOthers]).toEqual([0, 0]);
});

test("a task opens with the draft that left the browser while the task was being asked for", async () => {
  const server = new Server();
  (await opened()).draft.update(keywords("一"));
  browser.crash();
  await wait(60_000);
  server.delays.claim = 500;
  const page = new Page();
  await wait(2000);
  expect([page.draft.currentLabels, page.box.arrived()]).toEqual([keywords("一"), []]);
});

test("an edit that meets another device's draft brings that draft for the choice", async () => {
  const server = new Server();
  const page = await opened();
  server.task().save(keywords("新"));
  page.draft.update(keywords("旧"));
  await wait(1000);
  expect([page.draft.currentLabels, page.draft.conflict?.labels]).toEqual([keywords("旧"), keywords("新")]);
});

test("a tab that comes back with nothing unsaved goes on from the other device's draft", async () => {
  const server = new Server();
  const page = await opened();
  server.task().save(keywords("新"));
  browser.fire("visibilitychange");
  await wait();
  expect([page.draft.currentLabels, page.notice]).toEqual([keywords("新"), "newerDraft"]);
});

test("after an outage, the person learns that the open task has passed on", async () => {
  const server = new Server(2);
  const page = await opened();
  server.network = "proxy502";
  page.draft.update(keywords("一"));
  await wait(2000);
  [server.network, server.task().state] = ["up", "passedOn"];
  await wait(5000);
  expect([page.leases, page.notice, server.task().draft?.labels]).toEqual([[1], "notHeld", keywords("一")]);
});

test("skips and refused labels don't count as done, even once the refusal is dismissed", async () => {
  const server = new Server(3);
  const page = await opened();
  server.task().state = "passedOn";
  page.submit();
  await wait(200);
  page.box.refused()[0]?.dismiss();
  page.finish([{ skip: "blurry" }], []);
  await wait(200);
  expect(page.done).toBe(0);
  page.submit();
  await wait(200);
  expect(page.done).toBe(1);
});

test.each(["submits", "edits", "waits"])(
  "a removed member who %s is stopped, with nothing done",
  async (act) => {
    const server = new Server(3);
    const page = await opened();
    server.refusals["*"] = [404, "not_found"];
    if (act === "submits") page.submit();
    if (act === "edits") page.draft.update(keywords("一"));
    await wait(act === "waits" ? 30_000 : 1000);
    expect([page.accessLost, page.leases, page.next, page.done]).toEqual([true, [], undefined, 0]);
  },
);

test("a paused person is told why, and goes on by themselves once the pause ends", async () => {
  const server = new Server();
  server.refusals.claim = [409, "paused"];
  const page = await opened();
  expect([page.error?.message, page.accessLost]).toEqual(["Refused: paused", false]);
  server.refusals = {};
  await wait(10_000);
  expect([page.error, page.leases]).toEqual([null, [1]]);
});

test("a skip names the lease under which the open task came back", async () => {
  const server = new Server();
  const page = await opened();
  page.draft.reconcile({ ...server.task().assignment(), lease: 7 });
  page.finish([{ skip: "blurry" }], []);
  expect(page.box.waiting()).toMatchObject([{ lease: 7 }]);
});

test("a task stays open if its label can't be stored", async () => {
  new Server(2);
  const page = await opened();
  browser.storage.fill();
  expect([page.submit(), page.leases]).toEqual([false, [1]]);
});

test.each([
  ["untouched", true],
  ["edited", false],
  ["taken over by another tab", false],
])("leaving a task that is %s gives it back: %s", async (state, released) => {
  const server = new Server();
  const page = await opened();
  if (state === "edited") page.draft.update(keywords("一"));
  else if (state !== "untouched") await opened();
  page.stop();
  await wait();
  expect(server.requests.includes("DELETE claim")).toBe(released);
});

test("with two devices, outages and crashes, no keyword is lost to somebody who keeps both versions", async () => {
  const acts = fc.constantFrom("type", "type", "other types", "crash", "return", "up", "down", "answersLost");
  const steps = fc.array(fc.oneof(acts, acts, fc.nat(1500), fc.nat(20_000)), { maxLength: 40, size: "max" });
  await fc.assert(
    fc.asyncProperty(steps, fc.nat(900), fc.nat(900), async (steps, claim, draft) => {
      resetBrowser();
      const server = Object.assign(new Server(), { delays: { claim, draft } });
      const task = server.task();
      let page = new Page();
      const typed: string[] = [];
      const extended = (labels = keywords()) => {
        typed.push(`字${typed.length}`);
        return mergeLabels(labels, keywords(typed.at(-1) as string)) ?? {};
      };
      const keepBoth = () =>
        page.draft?.conflict &&
        page.draft.resolveConflict(mergeLabels(page.draft.conflict.labels, page.draft.currentLabels) ?? {});
      for (const step of steps) {
        if (typeof step === "number") await wait(step);
        else if (step === "other types") task.save(extended(task.draft?.labels));
        else if (step === "return") browser.fire("visibilitychange");
        else if (step === "crash") {
          await wait();
          browser.crash();
          page = new Page();
        } else if (step !== "type") server.network = step;
        else if (page.draft?.conflict) keepBoth();
        else page.draft?.update(extended(page.draft.currentLabels));
      }
      server.network = "up";
      for (let round = 0; round < 3; round++) {
        await wait(20_000);
        keepBoth();
      }
      expect(task.draft?.labels.keywords?.map(({ text }) => text).sort() ?? []).toEqual(typed.sort());
    }),
    { seed: 1, numRuns: 200 },
  );
}, 60_000);
