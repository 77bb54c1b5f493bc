import createClient from "openapi-fetch";
import { afterEach, expect, test, vi } from "vitest";
import { confirmWrite, forgetUnconfirmed, idempotency } from "./idempotency";
import type { paths } from "./schema";

const client = createClient<paths>({
  baseUrl: "http://site.test",
  fetch: async (request) => Response.json({ key: request.headers.get("Idempotency-Key") }),
});
client.use(idempotency);

const params = { path: { project_id: 1 } };
const release = (name: string) =>
  client.POST("/api/projects/{project_id}/releases", { params, body: { name } });
const adjust = () =>
  client.POST("/api/projects/{project_id}/adjustments", {
    params,
    body: { user_id: 1, amount: "5", reason: "bonus" },
  });

async function keyOf(sent: Promise<{ data?: unknown }>) {
  return ((await sent).data as { key: string | null }).key;
}

afterEach(() => vi.useRealTimers());

test("a write keeps its key until it is confirmed", async () => {
  const first = await keyOf(release("a"));
  expect(await keyOf(release("b"))).not.toBe(first);
  const again = release("a");
  expect(await keyOf(again)).toBe(first);
  confirmWrite((await again).response);
  expect(await keyOf(release("a"))).not.toBe(first);
});

test.each([
  ["another change", forgetUnconfirmed],
  ["an hour", () => vi.setSystemTime(Date.now() + 3_600_000)],
])("after %s only a payment is still a repeat", async (_name, pass) => {
  const [released, paid] = [await keyOf(release("c")), await keyOf(adjust())];
  pass();
  expect(await keyOf(release("c"))).not.toBe(released);
  expect(await keyOf(adjust())).toBe(paid);
});

test("a form is known by its fields", async () => {
  const train = (minutes: string) => {
    const form = new FormData();
    form.set("minutes", minutes);
    const options = { params, body: {}, bodySerializer: () => form };
    return keyOf(client.POST("/api/projects/{project_id}/training", options));
  };
  const first = await train("1");
  expect([await train("1"), await train("2")].map((key) => key === first)).toEqual([true, false]);
});

test("work has no key", async () => {
  const claim = client.POST("/api/projects/{project_id}/claim", { params, body: { kind: "full" } });
  expect(await keyOf(claim)).toBeNull();
});
