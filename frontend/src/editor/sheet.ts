/** The lines of one photo, which is chosen, and every change to them. No DOM in here. */

import type { Api } from "../api/client";
import { turnedOnce } from "../geometry/drawing";
import { merge, split } from "../geometry/joining";
import { bounds, inside, type Point, type Size } from "../geometry/points";
import { Observable } from "../shell/observable";
import { afterEdit, type Doubt } from "./doubts";

export interface Line {
  readonly id: number;
  readonly points: Point[];
  readonly text: string;
  readonly illegible: boolean;
  readonly status: Api["StatusEnum"];
  readonly doubts: Doubt[];
  /** A person wrote or confirmed the text, so no reading may replace it. */
  readonly typed: boolean;
}

const MAX_UNDO = 200;
const REWRITTEN: Pick<Line, "status" | "doubts" | "typed"> = { status: "edited", doubts: [], typed: true };

export function isUnchecked(line: Line): boolean {
  return line.status === "suggested" || line.status === "matched";
}

export function lacksText(line: Line): boolean {
  return !line.illegible && !line.text.trim();
}

export class Sheet extends Observable {
  lines: Line[];
  chosenId: number | null = null;
  /** The corner of the chosen line that the arrow keys move; null moves the whole line. */
  corner: number | null = null;
  /** Counts up whenever the chosen line's field should take the focus. */
  focusRequest = 0;
  private focusPending = false;
  private past: Line[][] = [];
  private future: Line[][] = [];
  private lastChange: string | undefined;
  private nextId = 0;

  constructor(
    lines: Api["Line"][],
    readonly image: Size,
  ) {
    super();
    this.lines = lines.map(
      ({ points, text = "", illegible = false, status = "confirmed", doubts = [], other_form }) => ({
        id: this.nextId++,
        points: points as Point[],
        text,
        illegible,
        status,
        // The sign may write any of the keyword's characters in another form.
        doubts: other_form ? [...text].map((_, index) => ({ index, alternatives: "" })) : doubts,
        typed: status !== "suggested" && text !== "",
      }),
    );
  }

  get chosen(): Line | undefined {
    return this.line(this.chosenId);
  }

  line(id: number | null): Line | undefined {
    return this.lines.find((line) => line.id === id);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  labels(): Api["LineRequest"][] {
    return this.lines.map(({ id: _id, typed: _typed, ...line }) => line);
  }

  choose(id: number | null, { focus = false, corner = null as number | null } = {}): void {
    [this.chosenId, this.corner, this.lastChange] = [id, corner, undefined];
    this.focusPending = focus;
    if (focus) this.focusRequest++;
    this.changed();
  }

  /** True once for each request, so that choosing a line in another way leaves the focus alone. */
  takeFocusRequest(): boolean {
    const pending = this.focusPending;
    this.focusPending = false;
    return pending;
  }

  /** Choose the line so many further on; past either end, none. */
  step(by: 1 | -1): void {
    const index = this.lines.findIndex(({ id }) => id === this.chosenId);
    const next = index < 0 ? this.lines.at(by > 0 ? 0 : -1) : this.lines[index + by];
    this.choose(next?.id ?? null, { focus: !!next });
  }

  add(points: Point[]): Line {
    const line: Line = {
      id: this.nextId++,
      points: this.within(points),
      text: "",
      illegible: false,
      status: "edited",
      doubts: [],
      typed: false,
    };
    this.commit([...this.lines, line]);
    this.choose(line.id, { focus: true });
    return line;
  }

  type(id: number, text: string): void {
    const before = this.line(id);
    const doubts = before ? afterEdit(before.doubts, before.text, text) : [];
    this.edit(id, { text, doubts, illegible: false, typed: text !== "" }, `text ${id}`);
  }

  /** Put the model's answer about a line, as it then was, wherever the person has not acted since. */
  takeReading(asked: Line, reading: Api["Line"], { withBox }: { withBox: boolean }): void {
    const now = this.line(asked.id);
    if (!now || now.points !== asked.points) return;
    const { points, text = "", doubts = [] } = reading;
    const fresh = !now.typed && !now.illegible && text !== now.text;
    const read: Line = {
      ...now,
      ...(withBox && { points: points as Point[] }),
      ...(fresh && { text, doubts, status: "suggested" }),
    };
    // No step of its own: undoing the box undoes its reading.
    this.lines = this.lines.map((line) => (line === now ? read : line));
    this.changed();
  }

  /** Take back a line that was just added, unless the person has done something with it. */
  retract(line: Line): void {
    if (this.lines.at(-1) !== line) return;
    this.undo();
    this.future.pop();
  }

  toggleIllegible(id: number): void {
    this.edit(id, { illegible: !this.line(id)?.illegible });
  }

  confirm(id: number): void {
    const line = this.line(id);
    if (!line || (line.typed && !isUnchecked(line) && !line.doubts.length)) return;
    this.edit(id, { status: isUnchecked(line) ? "confirmed" : line.status, doubts: [], typed: true });
  }

  /** Changes in a row to one line's shape are undone together. */
  reshape(id: number, points: Point[]): void {
    this.edit(id, { points: this.within(points) }, `shape ${id}`);
  }

  /** The polygon moved as far as it can go without leaving the image, or with only one corner moved. */
  moved(points: Point[], dx: number, dy: number, corner: number | null): Point[] {
    if (corner !== null)
      return this.within(
        points.with(corner, [(points[corner]?.[0] ?? 0) + dx, (points[corner]?.[1] ?? 0) + dy]),
      );
    const { x, y, width, height } = bounds(points);
    const [left, top] = inside([x + dx, y + dy], {
      width: this.image.width - width,
      height: this.image.height - height,
    });
    return points.map((point) => [point[0] + left - x, point[1] + top - y]);
  }

  turn(line: Line): void {
    this.edit(line.id, { points: this.within(turnedOnce(line.points)) });
  }

  remove(id: number): void {
    this.commit(this.lines.filter((line) => line.id !== id));
    if (id === this.chosenId) this.choose(null);
  }

  split(line: Line, caret?: number): void {
    const parts = split(line, caret).map(
      ({ points, text }, index): Line => ({
        id: index ? this.nextId++ : line.id,
        points: this.within(points),
        text,
        illegible: line.illegible,
        ...REWRITTEN,
      }),
    );
    this.commit(this.lines.flatMap((other) => (other === line ? parts : [other])));
  }

  /** False if no line is near enough to either end. */
  merge(line: Line): boolean {
    const found = merge(
      line,
      this.lines.filter((other) => other !== line),
    );
    if (!found) return false;
    const { other, merged } = found;
    const joined: Line = {
      id: line.id,
      points: this.within(merged.points),
      text: merged.text,
      illegible: line.illegible && other.illegible,
      ...REWRITTEN,
    };
    this.commit(this.lines.flatMap((one) => (one === other ? [] : [one === line ? joined : one])));
    return true;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Line[][], to: Line[][]): void {
    const lines = from.pop();
    if (!lines) return;
    to.push(this.lines);
    this.lines = lines;
    this.choose(this.chosen?.id ?? null);
  }

  private within(points: Point[]): Point[] {
    return points.map((point) => inside(point, this.image));
  }

  private edit(id: number, fields: Partial<Line>, change?: string): void {
    this.commit(
      this.lines.map((line) => (line.id === id ? { ...line, status: "edited", ...fields } : line)),
      change,
    );
  }

  private commit(lines: Line[], change?: string): void {
    if (!change || change !== this.lastChange) this.past = [...this.past.slice(1 - MAX_UNDO), this.lines];
    [this.lines, this.future, this.lastChange] = [lines, [], change];
    this.changed();
  }
}
