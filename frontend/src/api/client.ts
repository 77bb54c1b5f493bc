import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { language } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { confirmWrite, idempotency } from "./idempotency";
import type { components, paths } from "./schema";

export type Api = components["schemas"];

export class ApiError extends Error {
  constructor(
    /** The HTTP status, or 0 if there was no response. */
    readonly status: number,
    readonly body: Api["Error"],
  ) {
    super(body.detail);
  }

  /** Whether the same request may succeed later, once the network, the server or the login is back. */
  get retryable(): boolean {
    const { code, detail } = this.body;
    return (
      code === "offline" ||
      [401, 408, 429].includes(this.status) ||
      this.status >= 500 ||
      detail.includes("CSRF")
    );
  }
}

export function networkError(status = 0): ApiError {
  return new ApiError(status, { detail: term("offline"), code: "offline" });
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.status === 0,
    },
    mutations: { networkMode: "always" },
  },
});

export function requestHeaders(): Record<string, string> {
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  return { "X-CSRFToken": token, "Accept-Language": language() };
}

export const api = createClient<paths>();
api.use(idempotency, {
  onRequest({ request }) {
    for (const [name, value] of Object.entries(requestHeaders())) request.headers.set(name, value);
  },
});

/** Return a response's data, or throw an ApiError with a message for the user. */
export async function unwrap<Data>(
  request: Promise<{ data?: Data; error?: Api["Error"]; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw networkError();
  });
  // The server never redirects and its 200 always has a body, so anything else is a captive portal's.
  if (response.redirected || (response.status === 200 && data === undefined)) throw networkError();
  if (response.ok) {
    confirmWrite(response);
    return data as Data;
  }
  if (response.status === 401) void queryClient.invalidateQueries({ queryKey: ["session"] });
  // An error without our `code` comes from a proxy, whatever its status: the server never saw the request.
  throw error?.detail && error.code ? new ApiError(response.status, error) : networkError(response.status);
}

export function projectParams(id: number) {
  return { params: { path: { project_id: id } } };
}
