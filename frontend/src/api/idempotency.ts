/**
 * The `Idempotency-Key` of each write. A write keeps its key until the server has confirmed it, so sending it
 * again, by a retry or by pressing the button again, is carried out only once.
 */

import type { Middleware } from "openapi-fetch";

/** Frequent or large writes, which are safe to repeat by themselves. */
const PATHS_WITHOUT_KEY =
  /^\/api\/(leases|review-items|photos)\/|\/(claim|review|files|contributions|fonts)$/;
/** A duplicate of this write costs money, so its key never expires and survives other writes. */
const PAYMENT_PATH = /\/adjustments$/;
/** After this long, an identical request counts as a new one, such as for a fresh export. */
const REPEAT_WITHIN_MS = 10 * 60_000;

interface UnconfirmedWrite {
  key: string;
  sentAt: number;
  isPayment: boolean;
}

/** Keyed by the request's method, URL and body. */
const unconfirmed = new Map<string, UnconfirmedWrite>();
const signatures = new WeakMap<Request | Response, string>();

async function signatureOf(request: Request): Promise<string> {
  const isForm = request.headers.get("Content-Type")?.startsWith("multipart/");
  const parts = async () =>
    [...(await request.clone().formData())].map(([name, value]) =>
      typeof value === "string" ? [name, value] : [name, value.name, value.size],
    );
  return JSON.stringify([request.method, request.url, await (isForm ? parts() : request.clone().text())]);
}

/** Pages served over plain http have no `crypto.randomUUID`. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function forget(isExpired: (write: UnconfirmedWrite) => boolean): void {
  for (const [signature, write] of unconfirmed)
    if (!write.isPayment && isExpired(write)) unconfirmed.delete(signature);
}

export const idempotency: Middleware = {
  async onRequest({ request, schemaPath }) {
    if (request.method === "GET" || PATHS_WITHOUT_KEY.test(schemaPath)) return;
    const signature = await signatureOf(request);
    forget(({ sentAt }) => Date.now() - sentAt > REPEAT_WITHIN_MS);
    const key = unconfirmed.get(signature)?.key ?? newKey();
    unconfirmed.set(signature, { key, sentAt: Date.now(), isPayment: PAYMENT_PATH.test(schemaPath) });
    signatures.set(request, signature);
    request.headers.set("Idempotency-Key", key);
  },
  onResponse({ request, response }) {
    const signature = signatures.get(request);
    if (signature) signatures.set(response, signature);
  },
};

/** Drop a write's key once its whole response has arrived, so that an identical write counts as new. */
export function confirmWrite(response: Response): void {
  unconfirmed.delete(signatures.get(response) ?? "");
}

/** Drop the keys of unconfirmed writes. A later write may have undone one, so repeating it must count as new. */
export function forgetUnconfirmed(): void {
  forget(() => true);
}

/** Whether the server had already carried out the write, and only replayed its response. */
export function wasReplayed(response: Response): boolean {
  return response.headers.has("Idempotent-Replayed");
}
