import { beforeEach, expect, test } from "vitest";
import { Draft, draftStore } from "./draft";
import { browser, resetBrowser, wait } from "./testing/browser";
import { keywords, NETWORK_FAILURES, Server, USER } from "./testing/server";

function open(server: Server) {
  const draft = new Draft(USER, server.task().assignment());
  return Object.assign(draft, { close: draft.start() });
}

const stored = () =>
  draftStore(USER)
    .entries()
    .map(([, { labels }]) => labels);

/** Edits that a crashed browser never sent. */
async function leaveUnsent(server: Server, ...texts: string[]) {
  const draft = open(server);
  draft.update(keywords(...texts));
  browser.crash();
  await wait();
}

beforeEach(resetBrowser);

test("an edit is in the browser at once, and moves to the server a second later", async () => {
  const server = new Server();
  const draft = open(server);
  draft.update(keywords("一"));
  draft.update(keywords("一二"));
  expect([stored(), server.task().draft]).toEqual([[keywords("一二")], null]);
  await wait(1000);
  expect([stored(), server.task().draft?.labels, draft.unsaved]).toEqual([[], keywords("一二"), false]);
  expect(server.requests).toEqual(["PUT draft"]);
});

test("an edit made while a save is under way is saved after it", async () => {
  const server = new Server();
  server.delays.draft = 3000;
  const draft = open(server);
  draft.update(keywords("一"));
  await wait(1500);
  draft.update(keywords("二"));
  await wait(2600);
  expect(stored()).toEqual([keywords("二")]);
  await wait(5000);
  expect([stored(), server.task().draft?.labels]).toEqual([[], keywords("二")]);
});

test.each([...Object.keys(NETWORK_FAILURES), "answersLost"])(
  "edits outlast a network that is %s",
  async (network) => {
    const server = Object.assign(new Server(), { network });
    const draft = open(server);
    draft.update(keywords("一"));
    await wait(62_000);
    expect([stored(), draft.unsaved, draft.lastError?.retryable]).toEqual([[keywords("一")], true, true]);
    server.network = "up";
    await wait(66_000);
    expect([stored(), server.task().draft?.labels, draft.lastError]).toEqual([[], keywords("一"), null]);
  },
);

test("a refused draft stays in the browser and is not sent again until it changes", async () => {
  const server = new Server();
  server.refusals.draft = [400, "invalid"];
  const draft = open(server);
  draft.update(keywords("一"));
  await wait(60_000);
  expect([stored(), server.requests.length]).toEqual([[keywords("一")], 1]);
  server.refusals = {};
  draft.update(keywords("二"));
  await wait(1000);
  expect([server.task().draft?.labels, draft.lastError]).toEqual([keywords("二"), null]);
});

test("unsent edits open again, on top of what the same browser had saved", async () => {
  const server = new Server();
  const first = open(server);
  first.update(keywords("一"));
  await wait(1000);
  first.update(keywords("一", "二"));
  browser.crash();
  const second = open(server);
  await wait();
  expect([second.currentLabels, second.conflict]).toEqual([keywords("一", "二"), null]);
  expect(server.task().draft?.labels).toEqual(keywords("一", "二"));
});

test("an old copy doesn't overwrite another device's draft, and both wait for a choice", async () => {
  const server = new Server();
  await leaveUnsent(server, "旧");
  server.task().save(keywords("新"));
  const draft = open(server);
  await wait(60_000);
  expect([draft.currentLabels, draft.conflict?.labels]).toEqual([keywords("旧"), keywords("新")]);
  expect([stored(), server.task().draft?.labels]).toEqual([[keywords("旧")], keywords("新")]);
  draft.resolveConflict(keywords("新", "旧"));
  await wait();
  expect([stored(), server.task().draft?.labels, draft.conflict]).toEqual([[], keywords("新", "旧"), null]);
});

test("a choice doesn't overwrite what the other device saved after it was offered", async () => {
  const server = new Server();
  await leaveUnsent(server, "旧");
  server.task().save(keywords("新"));
  const draft = open(server);
  server.task().save(keywords("更新"));
  draft.resolveConflict(keywords("旧"));
  await wait();
  expect([draft.lastError?.body.code, server.task().draft?.labels]).toEqual([
    "draft_changed",
    keywords("更新"),
  ]);
});

test("the same work on both sides is no conflict", async () => {
  const server = new Server();
  await leaveUnsent(server, "一 ", "");
  server.task().save({ keywords: [{ text: "一", mask: null }] });
  const draft = open(server);
  expect([draft.conflict, draft.unsaved, stored()]).toEqual([null, false, []]);
});

test("bare labels, as earlier versions stored them, open and are guarded too", async () => {
  const server = new Server();
  const storeBare = () =>
    localStorage.setItem(draftStore(USER).keyOf("p1:weak:1"), '{"keywords":[{"text":"旧"}]}');
  storeBare();
  open(server);
  await wait();
  expect(server.task().draft?.labels).toEqual(keywords("旧"));
  browser.crash();
  storeBare();
  server.task().save(keywords("新"));
  expect(open(server).conflict?.labels).toEqual(keywords("新"));
});

test("with a full storage, edits still reach the server and no older copy remains", async () => {
  const server = new Server();
  const draft = open(server);
  draft.update(keywords("一"));
  browser.storage.fill();
  draft.update(keywords("二"));
  expect([stored(), draft.stored]).toEqual([[], false]);
  expect(window.dispatchEvent(new Event("beforeunload", { cancelable: true }))).toBe(false);
  await wait(1000);
  expect(server.task().draft?.labels).toEqual(keywords("二"));
});

test("a discarded draft is neither stored nor sent again", async () => {
  const server = new Server();
  const draft = open(server);
  draft.update(keywords("一"));
  draft.discard();
  draft.update(keywords("二"));
  draft.close();
  await wait(60_000);
  expect([stored(), server.requests]).toEqual([[], []]);
});

test("the late answer to a closed editor's save leaves the next editor's edits alone", async () => {
  const server = new Server();
  server.delays.draft = 500;
  const first = open(server);
  first.update(keywords("一"));
  first.close();
  await wait(100);
  open(server).update(keywords("二"));
  await wait(450);
  expect(stored()).toEqual([keywords("二")]);
});

test("a second tab takes the task over with its edits, and the first writes no more", async () => {
  const server = new Server();
  const first = open(server);
  first.update(keywords("一"));
  const second = open(server);
  expect([first.openInOtherTab, second.currentLabels]).toEqual([true, keywords("一")]);
  second.update(keywords("二"));
  first.update(keywords("三"));
  first.close();
  await wait(5000);
  expect(server.task().draft?.labels).toEqual(keywords("二"));
});
