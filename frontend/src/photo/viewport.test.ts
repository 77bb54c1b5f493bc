import { expect, test } from "vitest";
import { corners } from "../geometry/points";
import { Viewport } from "./viewport";

function fitted() {
  const viewport = new Viewport({ width: 4000, height: 3000 });
  viewport.resize({ width: 1032, height: 900 });
  return viewport;
}

test("a photo opens whole and centred", () => {
  expect(fitted().toScreen([2000, 1500])).toEqual([516, 450]);
  expect(fitted().scale).toBe(0.25);
});

test("zooming keeps the point under the cursor", () => {
  const viewport = fitted();
  const before = viewport.toImage([300, 200]);
  viewport.zoom(4, [300, 200]);
  expect([viewport.scale, viewport.toImage([300, 200])]).toEqual([1, before]);
});

test("the view moves only for a line that is out of sight", () => {
  const viewport = fitted();
  viewport.zoom(4, [100, 100]);
  const { offset } = viewport;
  viewport.reveal(corners({ x: 400, y: 200, width: 100, height: 20 }));
  expect(viewport.offset).toEqual(offset);
  viewport.reveal(corners({ x: 3000, y: 2000, width: 100, height: 20 }));
  expect(viewport.toScreen([3050, 2010])).toEqual([516, 450]);
});
