import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { ActivityRecorder } from "./activity";
import { Draft, draftStore } from "./draft";
import { Outbox, type Submission } from "./outbox";
import { browser, resetBrowser, wait } from "./testing/browser";
import { keywords, NETWORK_FAILURES, type Network, Server, USER } from "./testing/server";

const NETWORKS = [...Object.keys(NETWORK_FAILURES), "answersLost"] as Network[];

function started(user = USER) {
  const outbox = new Outbox(user);
  return Object.assign(outbox, { stop: outbox.start() });
}

function label(lease: number, moments: number[] = []): Submission {
  return { lease, ending: { labels: keywords(`字${lease}`) }, moments };
}

/** Edit the first task in an outage, and close the tab. */
async function leaveDraft(server: Server) {
  server.network = "down";
  const draft = new Draft(USER, server.task().assignment());
  draft.start();
  draft.update(keywords("一"));
  browser.fire("pagehide");
  await wait();
  browser.crash();
  server.network = "up";
}

beforeEach(resetBrowser);

test.each(NETWORKS)("a label and a skip outlast a network that is %s", async (network) => {
  const server = Object.assign(new Server(2), { network });
  const outbox = started();
  outbox.add([label(1), { lease: 2, ending: { skip: "blurry" }, moments: [] }]);
  await wait(130_000);
  expect([outbox.waiting().length, outbox.refused(), !!outbox.lastError]).toEqual([2, [], true]);
  server.network = "up";
  await wait(140_000);
  expect([server.task(1).label, server.task(2).skipped]).toEqual([keywords("字1"), true]);
  expect([outbox.waiting(), outbox.lastError]).toEqual([[], null]);
});

test("it sends as soon as the network is back, and in an outage no more than every few seconds", async () => {
  const server = Object.assign(new Server(), { network: "answersLost" });
  started().add([label(1)]);
  await wait(100_000);
  expect(server.requests.length).toBeLessThan(15);
  server.network = "up";
  browser.fire("online");
  await wait();
  expect(new Outbox(USER).waiting()).toEqual([]);
});

test("a label on which the server fails doesn't hold up the next", async () => {
  const server = new Server(2);
  server.refusals["submit 1"] = [500, "error"];
  const outbox = started();
  outbox.add([label(1), label(2)]);
  await wait(200);
  expect([outbox.waiting().length, server.task(2).label]).toEqual([1, keywords("字2")]);
});

test("a refused label stays, with the reason, until its author dismisses it", async () => {
  const server = new Server();
  server.task().state = "passedOn";
  started().add([label(1)]);
  await wait(60_000);
  browser.crash();
  const outbox = started();
  await wait(60_000);
  expect(outbox.refused()).toMatchObject([{ labels: keywords("字1"), refusal: { code: "lease_lost" } }]);
  expect(server.requests).toEqual(["POST submit"]);
  outbox.refused()[0]?.dismiss();
  expect(Object.keys(localStorage)).toEqual([]);
});

test("an invalid label becomes a draft, and its time counts", async () => {
  const server = new Server();
  server.refusals.submit = [400, "invalid"];
  started().add([label(1, [Date.now() - 9000, Date.now()])]);
  await wait(200);
  expect([server.task().draft?.labels, server.task().moments.length]).toEqual([keywords("字1"), 2]);
});

test("the text of an erased photo doesn't stay in the browser", async () => {
  const server = new Server(2);
  await leaveDraft(server);
  for (const task of server.tasks) task.state = "erased";
  const outbox = started();
  outbox.add([label(2)]);
  await wait(200);
  expect(outbox.refused().map(({ what }) => what)).toEqual(["label", "draft"]);
  expect(JSON.stringify(localStorage)).not.toMatch(/[一字]/);
});

test("a confirm batch that doesn't fit in the storage is not sent in part", async () => {
  const server = new Server(2);
  const outbox = started();
  const overflowing = { ...label(2), toJSON: () => browser.storage.fill() };
  expect(outbox.add([label(1), overflowing])).toBe(false);
  await wait(60_000);
  expect(server.requests).toEqual([]);
});

test("work is sent only while its own author is signed in", async () => {
  const server = new Server();
  const outbox = started();
  outbox.add([label(1)]);
  outbox.stop();
  started({ ...USER, id: 2 });
  await wait(60_000);
  expect(server.requests).toEqual([]);
});

test("a closed tab's draft reaches the server though its task has passed on, and its author is told", async () => {
  const server = new Server();
  await leaveDraft(server);
  server.task().state = "passedOn";
  const outbox = started();
  await wait();
  expect([server.task().draft?.labels, outbox.arrived()]).toEqual([keywords("一"), ["p1:weak:1"]]);
  outbox.dismissArrival("p1:weak:1");
  expect(Object.keys(localStorage)).toEqual([]);
});

test("a draft that was only left just before its autosave is delivered without a notice", async () => {
  const server = new Server();
  server.delays.draft = 500;
  const draft = new Draft(USER, server.task().assignment());
  draft.start();
  draft.update(keywords("一"));
  browser.fire("pagehide");
  await wait();
  browser.crash();
  const outbox = started();
  await wait(2000);
  expect([server.task().draft?.labels, outbox.arrived()]).toEqual([keywords("一"), []]);
});

test("a draft whose save fails after its editor has closed is announced when it arrives", async () => {
  const server = Object.assign(new Server(), { network: "down" });
  const draft = new Draft(USER, server.task().assignment());
  const close = draft.start();
  draft.update(keywords("一"));
  close();
  await wait();
  server.network = "up";
  const outbox = started();
  await wait();
  expect(outbox.arrived()).toEqual(["p1:weak:1"]);
});

test("a draft is left to the editor that has it open, until that has been silent for a while", async () => {
  const server = new Server();
  new Draft(USER, server.task().assignment()).update(keywords("一"));
  browser.crash();
  started();
  await wait(10_000);
  expect(server.requests).toEqual([]);
  await wait(20_000);
  expect(server.task().draft?.labels).toEqual(keywords("一"));
});

test("a closed tab's draft doesn't overwrite another device's, and dismissing the message keeps it", async () => {
  const server = new Server();
  await leaveDraft(server);
  server.task().save(keywords("新"));
  const outbox = started();
  await wait(60_000);
  expect([server.task().draft?.labels, server.requests.length]).toEqual([keywords("新"), 1]);
  outbox.refused()[0]?.dismiss();
  expect([outbox.refused(), draftStore(USER).get("p1:weak:1")?.labels]).toEqual([[], keywords("一")]);
});

test.each([
  ["closed", { lease: 1 }, 0],
  ["closed", { item: 1 }, 0],
  ["crashed", { lease: 1 }, 30_000],
])("time spent offline in a tab that %s is reported later (%o)", async (how, subject, after) => {
  const server = Object.assign(new Server(), { network: "down" });
  const began = Date.now();
  new ActivityRecorder(USER, subject).start();
  for (let second = 0; second < 45; second++) {
    await wait(1000);
    browser.fire("keydown");
  }
  if (how === "closed") browser.fire("pagehide");
  await wait();
  browser.crash();
  server.network = "up";
  started();
  await wait(after);
  const { moments } = server.task();
  expect([moments[0], moments.at(-1)]).toEqual([began, began + 45_000]);
  expect(Object.keys(localStorage)).toEqual([]);
});

test("a moment too old for the server doesn't cost the label", async () => {
  const server = new Server();
  started().add([label(1, [0, Date.now()])]);
  await wait(200);
  expect(server.task().moments).toHaveLength(1);
});

test("whatever the network and the tab do, every label arrives and none is reported as refused", async () => {
  const step = fc.oneof(fc.constantFrom("add", "add", "crash", "up", ...NETWORKS), fc.nat(20_000));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
      resetBrowser();
      const server = new Server(30);
      let [outbox, added] = [started(), 0];
      for (const step of steps) {
        if (typeof step === "number") await wait(step);
        else if (step === "add") outbox.add([label(++added)]);
        else if (step === "crash") {
          browser.crash();
          outbox = started();
        } else server.network = step;
      }
      server.network = "up";
      await wait(140_000);
      const labels = server.tasks.slice(0, added).map((task) => task.label);
      expect(labels).toEqual(labels.map((_, index) => keywords(`字${index + 1}`)));
      expect(Object.keys(localStorage)).toEqual([]);
    }),
    { seed: 1 },
  );
}, 60_000);
