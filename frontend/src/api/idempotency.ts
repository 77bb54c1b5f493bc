/**
 * The `Idempotency-Key` of each write. A write keeps its key until the server has confirmed it, so sending it
 * again, by a retry or by pressing the button again, is carried out only once.
 */

import type { Middleware } from "openapi-fetch";

/** Frequent or large writes, which are safe to repeat by themselves. */
const UNKEYED = /^\/api\/(leases|review-items|photos)\/|\/(claim|review|files|contributions|fonts)$/;
/** Doing this twice costs money, so its key outlasts both time and other changes. */
const PAYMENT = /\/adjustments$/;
/** Later than this, the same request is a new wish, such as for a fresh export. */
const REPEAT_WITHIN_MS = 10 * 60_000;

interface Unconfirmed {
  key: string;
  sentAt: number;
  isPayment: boolean;
}

/** By the request's method, address and body. */
const unconfirmed = new Map<string, Unconfirmed>();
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

function forget(isOver: (write: Unconfirmed) => boolean): void {
  for (const [signature, write] of unconfirmed)
    if (!write.isPayment && isOver(write)) unconfirmed.delete(signature);
}

export const idempotency: Middleware = {
  async onRequest({ request, schemaPath }) {
    if (request.method === "GET" || UNKEYED.test(schemaPath)) return;
    const signature = await signatureOf(request);
    forget(({ sentAt }) => Date.now() - sentAt > REPEAT_WITHIN_MS);
    const key = unconfirmed.get(signature)?.key ?? newKey();
    unconfirmed.set(signature, { key, sentAt: Date.now(), isPayment: PAYMENT.test(schemaPath) });
    signatures.set(request, signature);
    request.headers.set("Idempotency-Key", key);
  },
  onResponse({ request, response }) {
    const signature = signatures.get(request);
    if (signature) signatures.set(response, signature);
  },
};

/** The server's answer has arrived whole, so the same write from now on is a new one. */
export function confirmWrite(response: Response): void {
  unconfirmed.delete(signatures.get(response) ?? "");
}

/** A change may undo an unconfirmed one, as resuming undoes a pause. Asking for that again is then new. */
export function forgetUnconfirmed(): void {
  forget(() => true);
}

/** Whether the server had carried the write out before, and only repeated its answer. */
export function wasReplayed(response: Response): boolean {
  return response.headers.has("Idempotent-Replayed");
}
