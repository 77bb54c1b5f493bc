import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Completer } from "./completer";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function withHeldAnswers() {
  const answers = new Map<string, (names: string[]) => void>();
  const completer = new Completer((text) => new Promise((resolve) => answers.set(text, resolve)));
  const type = async (...texts: string[]) => {
    for (const text of texts) completer.complete(text);
    await vi.runAllTimersAsync();
  };
  const answer = async (text: string, ...names: string[]) => {
    answers.get(text)?.(names);
    await vi.runAllTimersAsync();
  };
  return { completer, answers, type, answer };
}

test("only the last of quick keys is looked up, and a blank field is not", async () => {
  const { answers, type } = withHeldAnswers();
  await type("m", "mo");
  await type(" ");
  expect([...answers.keys()]).toEqual(["mo"]);
});

test("a late answer is dropped, and the typed text is no completion of itself", async () => {
  const { completer, type, answer } = withHeldAnswers();
  await type("明");
  await type("明月");
  await answer("明月", "明月", "明月茶楼");
  await answer("明", "明天");
  expect(completer.names).toEqual(["明月茶楼"]);
});

test("the list stays while the field holds one of its names, and an answer doesn't reopen it", async () => {
  const { completer, type, answer } = withHeldAnswers();
  await type("明");
  await answer("明", "明天");
  expect(["明", "明天", "别的"].map((text) => completer.namesFor(text).length)).toEqual([1, 1, 0]);
  await type("明月");
  completer.close();
  await answer("明月", "明月茶楼");
  expect(completer.names).toEqual([]);
});
