/** A fake server for one annotator's tasks, behind a network that tests can make fail. */

import type { Api } from "../../api/client";
import { browser } from "./browser";

export const USER = { id: 1, date_joined: "2030-01-01" } as Api["User"];

type Labels = Api["Labels"];
type Body = Api["SubmissionRequest"] & { count?: number };

export function keywords(...texts: string[]): Labels {
  return { keywords: texts.map((text) => ({ text })) };
}

function refusal(status: number, code: string): Response {
  return Response.json({ code, detail: `Refused: ${code}` }, { status });
}

const NO_CONTENT = () => new Response(null, { status: 204 });

/** Ways in which the network can fail. In none of them does the request reach the server. */
export const NETWORK_FAILURES = {
  down: () => Promise.reject(new TypeError("Failed to fetch")),
  proxy404: () => new Response("<h1>Not found</h1>", { status: 404 }),
  proxy403AsJson: () => Response.json({ detail: "Forbidden" }, { status: 403 }),
  proxy502: () => new Response("Bad gateway", { status: 502 }),
  portalPage: () => new Response("<h1>Sign in to the Wi-Fi</h1>"),
  portalEmpty: () => new Response(""),
  portalJson: () => Response.json({ captive: true }),
  signedOut: () => refusal(401, "not_authenticated"),
  hanging: ({ signal }: Request) =>
    new Promise<Response>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
};
export type Network = keyof typeof NETWORK_FAILURES | "up" | "answersLost";

export class Task {
  blurs = 0;
  prefill: Labels = keywords();
  draft: { labels: Labels; writer: string; revision: number } | null = null;
  label: Labels | null = null;
  skipped = false;
  state: "free" | "passedOn" | "erased" = "free";
  /** When the person gave input, on the test's clock. */
  moments: number[] = [];

  constructor(readonly id: number) {}

  get photo(): Api["Photo"] {
    return { key: `p${this.id}`, url: `/p${this.id}?v=${this.blurs}`, width: 9, height: 9 };
  }

  assignment(): Api["Assignment"] {
    const { id, photo, draft } = this;
    return {
      ...{ lease: id, kind: "weak", round: 1, expires_at: "", hints: [], returned: null, faults: [], photo },
      sent_back: null,
      began_from: draft ? "draft" : "nothing",
      labels: draft?.labels ?? this.prefill,
      draft: draft && { revision: draft.revision, writer: draft.writer },
    } as Api["Assignment"];
  }

  save(labels: Labels, writer = "another device"): void {
    this.draft = { labels, writer, revision: (this.draft?.revision ?? 0) + 1 };
  }
}

export class Server {
  readonly tasks: Task[];
  network: Network = "up";
  /** Response delays in milliseconds, by the last part of the request's path. */
  delays: Record<string, number> = {};
  /** Refusals as [status, code], by the last part of the path, or "*". */
  refusals: Record<string, [number, string]> = {};
  /** The requests received, such as "PUT draft". */
  requests: string[] = [];

  constructor(count = 1) {
    this.tasks = Array.from({ length: count }, (_, index) => new Task(index + 1));
    browser.answer = (request) => this.receive(request);
  }

  task(id = 1): Task {
    return this.tasks[id - 1] as Task;
  }

  private async receive(request: Request): Promise<Response> {
    const { network } = this;
    if (network !== "up" && network !== "answersLost") return NETWORK_FAILURES[network](request);
    const [, , resource, id = "", action = "photo"] = new URL(request.url).pathname.split("/");
    this.requests.push(`${request.method} ${action}`);
    const body = JSON.parse((await request.text()) || "{}");
    const refused = this.refusals[`${action} ${id}`] ?? this.refusals[action] ?? this.refusals["*"];
    let response: Response;
    if (refused) response = refusal(...refused);
    else if (resource === "projects") response = request.method === "POST" ? this.claim(body) : NO_CONTENT();
    else response = this.onTask(this.task(Number(id.replace("p", ""))), action, body);
    if (this.delays[action]) await new Promise((done) => setTimeout(done, this.delays[action]));
    return network === "answersLost" ? NETWORK_FAILURES.down() : response;
  }

  private claim({ count }: Body): Response {
    return Response.json({ assignments: this.assignments(count), held_by_others: 0 });
  }

  private assignments(count?: number): Api["Assignment"][] {
    const held = this.tasks.filter(({ state, label, skipped }) => state === "free" && !label && !skipped);
    return held.slice(0, count).map((task) => task.assignment());
  }

  private onTask(task: Task, action: string, body: Body): Response {
    if (action === "photo")
      return task.state === "erased" ? refusal(404, "not_found") : Response.json(task.photo);
    if (task.state === "erased") return refusal(409, "erased");
    const { writer, base_revision, activity = [], claim, ...labels } = body;
    task.moments.push(...activity.map((seconds) => Date.now() - 1000 * seconds));
    if (action === "skip") task.skipped = true;
    if (action === "submit") {
      if (task.state === "passedOn") return refusal(409, "lease_lost");
      task.label ??= labels;
      return Response.json({ annotation: task.id, assignments: claim && this.assignments(claim) });
    }
    if (action === "draft") {
      if (task.label) return refusal(409, "submitted");
      const { draft } = task;
      const seen = !draft || draft.writer === writer || [undefined, draft.revision].includes(base_revision);
      if (!seen) return refusal(409, "draft_changed");
      task.save(labels, writer);
    }
    return NO_CONTENT();
  }
}
