/** Asking the model about the open photo, and putting its answers on the sheet. */

import { type Api, ApiError, answer, api } from "../api/client";
import { Observable } from "../shell/observable";
import type { Line } from "./line";
import type { Sheet } from "./sheet";

export type Setback = "notFound" | "noModel" | "noAnswer";

/** Only a reading this confident may turn a box that a person drew. */
const SURE = 0.9;

export class Assistant extends Observable {
  /** The newest question about each line: an answer to an older one is dropped. */
  private readonly asked = new Map<number, object>();

  constructor(
    private readonly lease: number,
    private readonly sheet: Sheet,
    private readonly report: (setback: Setback) => void,
  ) {
    super();
  }

  isReading(line: Line): boolean {
    return this.asked.has(line.id);
  }

  /** Have the model and the photo loaded before the first question. */
  prepare(): void {
    this.request({}).catch(() => {});
  }

  /** Read a box that was just drawn, whose direction the model may correct, or one that was reshaped. */
  async read(line: Line, { mayTurn }: { mayTurn: boolean }): Promise<void> {
    if (line.typed || line.illegible) return;
    // Without the model the person types, as they were about to.
    const reading = await this.ask(line, { box: line.points }).catch(() => null);
    if (!reading) return;
    // A stray mark reads as one character whichever way it is turned.
    const sure = (reading.score ?? 0) >= SURE && [...(reading.text ?? "")].length > 1;
    this.sheet.takeReading(line, reading, { withBox: mayTurn && sure });
  }

  /** Find the line under a click or along a stroke. `line` stands in for it meanwhile, to be typed into. */
  async find(line: Line, stroke: Api["Line"]["points"]): Promise<void> {
    let setback: Setback = "notFound";
    const reading = await this.ask(line, { stroke }).catch((error) => {
      setback = error instanceof ApiError && error.body.code === "no_model" ? "noModel" : "noAnswer";
      return null;
    });
    if (reading) this.sheet.takeReading(line, reading, { withBox: true });
    if (reading !== null) return;
    if (stroke.length === 1) this.sheet.retract(line);
    this.report(setback);
  }

  /** Null if the model reads nothing there; undefined if the question is out of date. */
  private async ask(line: Line, question: Api["PointingRequest"]): Promise<Api["Line"] | null | undefined> {
    this.asked.set(line.id, question);
    this.changed();
    try {
      const reply = await this.request(question);
      return this.asked.get(line.id) === question ? reply.line : undefined;
    } finally {
      if (this.asked.get(line.id) === question) this.asked.delete(line.id);
      this.changed();
    }
  }

  private request(body: Api["PointingRequest"]): Promise<Api["Reading"]> {
    return answer(
      api.POST("/api/leases/{lease_id}/read", { params: { path: { lease_id: this.lease } }, body }),
    );
  }
}
