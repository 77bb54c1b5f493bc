import { expect, test } from "vitest";
import { bounds, corners } from "../geometry/points";
import { completedKeywords, EMPTY_KEYWORD, withStroke } from "./keywords";

const upper = corners({ x: 0, y: 0, width: 50, height: 10 });
const lower = corners({ x: 0, y: 20, width: 50, height: 10 });
const both = { x: 0, y: 0, width: 50, height: 30 };

test("strokes before the text add up", () => {
  const keywords = withStroke(withStroke([EMPTY_KEYWORD], upper), lower);
  expect(keywords.map(({ mask }) => bounds(mask ?? []))).toEqual([both]);
});

test("a stroke after the text is the next keyword's if one is typed, and otherwise this one's", () => {
  const keywords = withStroke([{ text: "甲", mask: upper }], lower);
  expect(keywords[1]).toEqual({ text: "", mask: lower });
  expect(completedKeywords(keywords).map(({ mask }) => bounds(mask ?? []))).toEqual([both]);
  expect(completedKeywords(keywords.with(1, { text: "乙", mask: lower })).map(({ mask }) => mask)).toEqual([
    upper,
    lower,
  ]);
});

test("a stroke alone is no keyword", () =>
  expect(completedKeywords(withStroke([EMPTY_KEYWORD], upper))).toEqual([]));
