/** Asks the model to find or recognise lines in the open photo, and applies the results to the editor's state. */

import { type Api, ApiError, api, unwrap } from "../api/client";
import { Observable } from "../shell/observable";
import { routeOf, type Subject } from "../work/subject";
import type { EditorState } from "./editorState";
import type { Line } from "./line";

export type ModelFailure = "notFound" | "noModel" | "modelUnreachable";

/** Recognition needs this score to change the reading direction of a box that a person drew. */
const MIN_SCORE_TO_ROTATE = 0.9;

export class ModelAssistant extends Observable {
  /** The latest request for each line id. Responses to older requests are dropped. */
  private readonly requested = new Map<number, object>();

  constructor(
    private readonly subject: Subject,
    private readonly state: EditorState,
    private readonly report: (failure: ModelFailure) => void,
  ) {
    super();
  }

  isRecognising(line: Line): boolean {
    return this.requested.has(line.id);
  }

  /** Have the server load the model and the photo before the first real request. */
  warmUp(): void {
    this.request({}).catch(() => {});
  }

  /** Recognise the text in a drawn or reshaped box. With `mayRotate`, the model may correct its direction. */
  async read(line: Line, { mayRotate }: { mayRotate: boolean }): Promise<void> {
    if (line.typed || line.illegible) return;
    // Ignore failures: the user can simply type the text.
    const reading = await this.ask(line, { box: line.points }).catch(() => null);
    if (!reading) return;
    // A single character is no evidence of direction: a stray mark reads as one at any rotation.
    const confident = (reading.score ?? 0) >= MIN_SCORE_TO_ROTATE && [...(reading.text ?? "")].length > 1;
    this.state.applyRecognition(line, reading, { withBox: mayRotate && confident });
  }

  /** Find the line under a click or along a stroke. `line` is its placeholder, which can be typed into meanwhile. */
  async find(line: Line, stroke: Api["Line"]["points"]): Promise<void> {
    let failure: ModelFailure = "notFound";
    const reading = await this.ask(line, { stroke }).catch((error) => {
      failure = error instanceof ApiError && error.body.code === "no_model" ? "noModel" : "modelUnreachable";
      return null;
    });
    if (reading) this.state.applyRecognition(line, reading, { withBox: true });
    if (reading !== null) return;
    if (stroke.length === 1) this.state.removePlaceholder(line);
    this.report(failure);
  }

  /** Return the model's line, null if it finds no text, or undefined if a newer request has replaced this one. */
  private async ask(line: Line, prompt: Api["PointingRequest"]): Promise<Api["Line"] | null | undefined> {
    this.requested.set(line.id, prompt);
    this.notify();
    try {
      const reply = await this.request(prompt);
      return this.requested.get(line.id) === prompt ? reply.line : undefined;
    } finally {
      if (this.requested.get(line.id) === prompt) this.requested.delete(line.id);
      this.notify();
    }
  }

  private request(body: Api["PointingRequest"]): Promise<Api["Reading"]> {
    const { base, path } = routeOf(this.subject);
    return unwrap(api.POST(`${base}/read`, { params: { path }, body }));
  }
}
