/** The requests that carry work. Each gives up in time, and succeeds only on an answer that is the server's own. */

import { type Api, ApiError, answer, api, inProject, unreachable } from "../api/client";

/** A connection that hangs would hold up all that waits behind it. */
const PATIENCE_MS = 60_000;
/** Browsers let 64 KB of requests outlive their tab, and a character takes up to three bytes. */
const KEEPALIVE_LENGTH = 16_000;

/** What time is spent on: a leased task, or a review item. */
export type Subject = { lease: number } | { item: number };

function onLease(lease: number) {
  return { params: { path: { lease_id: lease } }, signal: AbortSignal.timeout(PATIENCE_MS) };
}

/** Rejects an answer that has a body, where the server's has none. */
async function acknowledged(request: Parameters<typeof answer>[0]): Promise<void> {
  if ((await answer(request)) !== undefined) throw unreachable();
}

/** Resolves to the server's refusal, if any; rejects if the request is worth trying again. */
export async function refusalOf(request: Promise<void>): Promise<Api["Error"] | undefined> {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof ApiError) || error.passing) throw error;
    return error.body;
  }
}

export async function claimTasks(projectId: number, body: Api["ClaimRequest"]): Promise<Api["Assignments"]> {
  const options = { ...inProject(projectId), body, signal: AbortSignal.timeout(PATIENCE_MS) };
  const reply = await answer(api.POST("/api/projects/{project_id}/claim", options));
  if (!reply?.assignments) throw unreachable();
  return reply;
}

export function releaseTasks(projectId: number): Promise<void> {
  return acknowledged(api.DELETE("/api/projects/{project_id}/claim", inProject(projectId)));
}

export function saveDraft(lease: number, body: Api["DraftRequest"]): Promise<void> {
  const keepalive = JSON.stringify(body).length < KEEPALIVE_LENGTH;
  return acknowledged(api.PUT("/api/leases/{lease_id}/draft", { ...onLease(lease), body, keepalive }));
}

export async function submitTask(lease: number, body: Api["SubmissionRequest"]): Promise<void> {
  const receipt = await answer(api.POST("/api/leases/{lease_id}/submit", { ...onLease(lease), body }));
  if (!receipt?.annotation) throw unreachable();
}

export function skipTask(lease: number, body: Api["SkipRequest"]): Promise<void> {
  return acknowledged(api.POST("/api/leases/{lease_id}/skip", { ...onLease(lease), body }));
}

export function reportActivity(subject: Subject, activity: number[]): Promise<void> {
  const options = { body: { activity }, keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) };
  return acknowledged(
    "lease" in subject
      ? api.POST("/api/leases/{lease_id}/activity", { ...onLease(subject.lease), ...options })
      : api.POST("/api/review-items/{item_id}/activity", {
          params: { path: { item_id: subject.item } },
          ...options,
        }),
  );
}
