import { expect, test } from "vitest";
import { bounds, corners, type Point } from "../geometry/points";
import { KeywordState, type Offer } from "./keywordState";

const row = (y: number) => corners({ x: 0, y, width: 50, height: 10 });
const along = (y: number): Point[] => [
  [0, y + 5],
  [50, y + 5],
];
const offers = (y: number, ...texts: string[]): Offer[] =>
  texts.map((text) => ({ text, mask: row(y), known: false }));
const texts = (state: KeywordState) => state.keywords.map(({ text }) => text);
const heights = (state: KeywordState) => state.keywords.map(({ mask }) => mask && bounds(mask).height);

function tapped(...names: string[]): KeywordState {
  const state = new KeywordState();
  state.receive(state.tap([5, 5]), offers(0, ...names));
  return state;
}

test("a tap fills in the first offer, another tap replaces it, and one that finds nothing changes nothing", () => {
  const state = tapped("甲", "申");
  expect([texts(state), heights(state), state.suggested]).toEqual([["甲"], [10], true]);
  state.receive(state.tap([5, 95]), []);
  expect(texts(state)).toEqual(["甲"]);
  state.receive(state.tap([5, 25]), offers(20, "乙"));
  expect([texts(state), heights(state)]).toEqual([["乙"], [10]]);
  state.undo();
  expect([texts(state), state.offers.length]).toEqual([["甲"], 2]);
});

test("two strokes are read together, and each is undone with its reading", () => {
  const state = new KeywordState();
  state.receive(state.stroke(along(0), row(0)), offers(0, "开心"));
  const both = state.stroke(along(20), row(20));
  expect([both.strokes, texts(state)]).toEqual([[along(0), along(20)], [""]]);
  state.receive(both, offers(20, "开心果园"));
  expect([texts(state), heights(state)]).toEqual([["开心果园"], [30]]);
  state.undo();
  expect([texts(state), heights(state)]).toEqual([["开心"], [10]]);
  state.undo();
  expect([texts(state), heights(state), state.canUndo]).toEqual([[""], [null], false]);
});

test("a stroke replaces a tap's reading and mask", () => {
  const state = tapped("甲");
  expect(state.stroke(along(20), row(20)).strokes).toEqual([along(20)]);
  expect([texts(state), heights(state)]).toEqual([[""], [10]]);
});

test("typed text stays, and takes a tap's mask only if the reading is like it", () => {
  for (const [read, height] of [
    ["茶楼", 10],
    ["五金", null],
  ] as const) {
    const state = new KeywordState();
    const prompt = state.tap([5, 5]);
    state.setText("茶馆");
    state.receive(prompt, offers(0, read));
    expect([texts(state), heights(state)]).toEqual([["茶馆"], [height]]);
  }
});

test("after a pick, a tap on other text changes nothing until one of its offers is added", () => {
  const state = tapped("甲", "申");
  state.pick(1);
  state.receive(state.tap([5, 25]), offers(20, "乙", "己"));
  expect(texts(state)).toEqual(["申"]);
  state.pick(0);
  state.pick(1);
  expect([texts(state), heights(state)]).toEqual([
    ["申", "己"],
    [10, 10],
  ]);
});

test("a stroke after typed text may be its second row, so its reading is only offered", () => {
  const state = tapped("开心");
  state.setText("开心果园");
  state.receive(state.stroke(along(20), row(20)), offers(20, "果园"));
  expect([texts(state), state.offers.length]).toEqual([["开心果园", ""], 1]);
});

test.each(["clear", "addKeyword", "undo", "cancel"] as const)("an answer after %s is dropped", (action) => {
  const state = tapped("甲");
  const prompt = state.tap([5, 25]);
  state[action]();
  state.receive(prompt, offers(20, "乙"));
  expect(texts(state)).not.toContain("乙");
});

test("clearing removes a suggestion, but not typed text", () => {
  const [suggested, typed] = [tapped("甲"), tapped("甲")];
  typed.setText("甲乙");
  for (const state of [suggested, typed]) state.clear();
  expect([suggested.keywords, typed.keywords]).toEqual([
    [{ text: "", mask: null }],
    [{ text: "甲乙", mask: null }],
  ]);
});
