/** The lines of one photo, which is chosen, and every change to them. No DOM in here. */

import type { Api } from "../api/client";
import { turnedOnce } from "../geometry/drawing";
import { merge, split } from "../geometry/joining";
import { bounds, centre, contains, inside, type Point, type Size } from "../geometry/points";
import { Observable } from "../shell/observable";
import { afterEdit } from "./doubts";

import { afterMove, isUnchecked, type Line, rewritten } from "./line";

const MAX_UNDO = 200;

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
      ({ points, text = "", illegible = false, status = "confirmed", doubts = [], other_form, score }) => ({
        id: this.nextId++,
        points: points as Point[],
        text,
        illegible,
        status,
        // The sign may write any of the keyword's characters in another form.
        doubts: other_form ? [...text].map((_, index) => ({ index, alternatives: "" })) : doubts,
        typed: status !== "suggested" && text !== "",
        guess: score === 0,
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
    // A draft keeps a guess as a box with no confidence in it.
    return this.lines.map(({ id: _id, typed: _typed, guess, ...line }) =>
      guess ? { ...line, score: 0 } : line,
    );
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

  add(points: Point[], { guess = false } = {}): Line {
    const line: Line = {
      id: this.nextId++,
      points: this.within(points),
      text: "",
      illegible: false,
      status: "edited",
      doubts: [],
      typed: false,
      guess,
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
    const { text = "", doubts = [] } = reading;
    const points = reading.points as Point[];
    const read = (line: Line): Line => ({
      ...line,
      ...(withBox && { points, guess: false }),
      ...(!line.typed && !line.illegible && text !== line.text && { text, doubts, status: "suggested" }),
    });
    // A line that was found anew takes the place of the unchecked fragments that it covers.
    const covered = (line: Line) =>
      asked.guess && line.status === "suggested" && contains(points, centre(line.points));
    const isAsked = (line: Line) => line.id === asked.id && line.points === asked.points;
    this.amend((lines) =>
      lines.some(isAsked)
        ? lines.flatMap((line) => (isAsked(line) ? [read(line)] : covered(line) ? [] : [line]))
        : lines,
    );
    this.changed();
  }

  /** Take back a guess, unless the person has done something with it. */
  retract(line: Line): void {
    if (!this.lines.includes(line)) return;
    if (this.lines.at(-1) === line && this.past.at(-1)?.includes(line) === false) this.past.pop();
    this.amend((lines) => lines.filter((other) => other !== line));
    this.choose(this.chosen?.id ?? null);
  }

  toggleIllegible(id: number): void {
    const line = this.line(id);
    // The model's guess at text that a person can't read is no label.
    if (line) this.edit(id, { illegible: !line.illegible, ...(!line.typed && { text: "", doubts: [] }) });
  }

  confirm(id: number): void {
    const line = this.line(id);
    if (!line || (line.typed && !isUnchecked(line) && !line.doubts.length)) return;
    this.edit(id, { status: isUnchecked(line) ? "confirmed" : line.status, doubts: [], typed: true });
  }

  /** Changes in a row to one line's shape are undone together. */
  reshape(id: number, points: Point[]): void {
    const line = this.line(id);
    if (line)
      this.edit(id, { points: this.within(points), guess: false, status: afterMove(line) }, `shape ${id}`);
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
    this.edit(line.id, { points: this.within(turnedOnce(line.points)), status: afterMove(line) });
  }

  remove(id: number): void {
    this.commit(this.lines.filter((line) => line.id !== id));
    if (id === this.chosenId) this.choose(null);
  }

  split(line: Line, caret?: number): void {
    const parts = split(line, caret).map(({ points, text }, index) =>
      rewritten(line, { points: this.within(points), text }, index ? this.nextId++ : line.id),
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
    const joined = {
      ...rewritten(line, { ...merged, points: this.within(merged.points) }),
      illegible: line.illegible && other.illegible,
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

  /** Change the past and the future too: what the model answers is no step of the person's. */
  private amend(change: (lines: Line[]) => Line[]): void {
    [this.past, this.lines, this.future] = [
      this.past.map(change),
      change(this.lines),
      this.future.map(change),
    ];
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
