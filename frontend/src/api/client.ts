import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { term } from "../language/terms";
import { language } from "../language/words";
import { confirmWrite, idempotency } from "./idempotency";
import type { components, paths } from "./schema";

export type Api = components["schemas"];

export class ApiError extends Error {
  constructor(
    /** 0 if the server gave no answer. */
    readonly status: number,
    readonly body: Api["Error"],
  ) {
    super(body.detail);
  }

  /** Whether the same request may succeed later, once the network, the server or the login is back. */
  get passing(): boolean {
    const { code, detail } = this.body;
    return (
      code === "offline" ||
      [401, 408, 429].includes(this.status) ||
      this.status >= 500 ||
      detail.includes("CSRF")
    );
  }
}

export function unreachable(status = 0): ApiError {
  return new ApiError(status, { detail: term("offline"), code: "offline" });
}

export const queries = new QueryClient({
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

/** A request's data, or an ApiError with a sentence to show. */
export async function answer<Data>(
  request: Promise<{ data?: Data; error?: Api["Error"]; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw unreachable();
  });
  // The server never redirects, and its 200 has a body. A captive portal's may not.
  if (response.redirected || (response.status === 200 && data === undefined)) throw unreachable();
  if (response.ok) {
    confirmWrite(response);
    return data as Data;
  }
  if (response.status === 401) void queries.invalidateQueries({ queryKey: ["session"] });
  // An error without our code is a proxy's, whatever its status: the server has not seen the request.
  throw error?.detail && error.code ? new ApiError(response.status, error) : unreachable(response.status);
}

export function inProject(id: number) {
  return { params: { path: { project_id: id } } };
}
