/** The requests for claiming and submitting work. Each has a timeout, and rejects a proxy's or portal's response. */

import { type Api, ApiError, api, networkError, projectParams, unwrap } from "../api/client";
import { routeOf, type Subject } from "./subject";

/** A hanging connection would block all the requests queued behind it. */
const TIMEOUT_MS = 60_000;
/** Browsers let 64 KB of requests outlive their tab, and a character takes up to three bytes. */
const MAX_KEEPALIVE_LENGTH = 16_000;

/** What time is spent on: a leased task, an edit, or a review item. */
export type ActivitySubject = Subject | { item: number };

function leaseOptions(lease: number) {
  return { params: { path: { lease_id: lease } }, signal: AbortSignal.timeout(TIMEOUT_MS) };
}

/** Await a request whose response has no body. One with a body is not from our server, and is rejected. */
async function expectNoContent(request: Parameters<typeof unwrap>[0]): Promise<void> {
  if ((await unwrap(request)) !== undefined) throw networkError();
}

/** Resolve to the server's error if it refuses permanently, and reject if the request should be retried. */
export async function catchRefusal(request: Promise<void>): Promise<Api["Error"] | undefined> {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof ApiError) || error.retryable) throw error;
    return error.body;
  }
}

export async function claimTasks(projectId: number, body: Api["ClaimRequest"]): Promise<Api["Assignments"]> {
  const options = { ...projectParams(projectId), body, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await unwrap(api.POST("/api/projects/{project_id}/claim", options));
  if (!response?.assignments) throw networkError();
  return response;
}

export function releaseTasks(projectId: number): Promise<void> {
  return expectNoContent(api.DELETE("/api/projects/{project_id}/claim", projectParams(projectId)));
}

export function saveDraft(lease: number, body: Api["DraftRequest"]): Promise<void> {
  const keepalive = JSON.stringify(body).length < MAX_KEEPALIVE_LENGTH;
  return expectNoContent(
    api.PUT("/api/leases/{lease_id}/draft", { ...leaseOptions(lease), body, keepalive }),
  );
}

export async function submitTask(lease: number, body: Api["SubmissionRequest"]): Promise<Api["Receipt"]> {
  const receipt = await unwrap(api.POST("/api/leases/{lease_id}/submit", { ...leaseOptions(lease), body }));
  if (!receipt?.annotation) throw networkError();
  return receipt;
}

export function skipTask(lease: number, body: Api["SkipRequest"]): Promise<void> {
  return expectNoContent(api.POST("/api/leases/{lease_id}/skip", { ...leaseOptions(lease), body }));
}

export function askQuestion(lease: number, body: Api["NewQuestionRequest"]): Promise<void> {
  return expectNoContent(api.POST("/api/leases/{lease_id}/question", { ...leaseOptions(lease), body }));
}

export function reportActivity(subject: ActivitySubject, activity: number[]): Promise<void> {
  const options = { body: { activity }, keepalive: true, signal: AbortSignal.timeout(TIMEOUT_MS) };
  if ("item" in subject) {
    const params = { path: { item_id: subject.item } };
    return expectNoContent(api.POST("/api/review-items/{item_id}/activity", { params, ...options }));
  }
  const { base, path } = routeOf(subject);
  return expectNoContent(api.POST(`${base}/activity`, { params: { path }, ...options }));
}
