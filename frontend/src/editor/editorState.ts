/** The full editor's state: a photo's lines, the selection and the undo history. It doesn't touch the DOM. */

import type { Api } from "../api/client";
import { type Field, mergedDescription, type Value, type Values, withValue } from "../fields/definitions";
import { rotateReadingDirection } from "../geometry/drawing";
import { bounds, centre, clampPoint, contains, type Point, type Size, shareInside } from "../geometry/points";
import { merge, split } from "../geometry/splitMerge";
import { Observable } from "../shell/observable";
import { History } from "../work/history";
import { otherReadings } from "./choices";
import { regrouped, suggestionKey, withField, withoutLoneSigns, withSuggestion } from "./description";
import { doubtsAfterEdit } from "./doubts";
import {
  isUnchecked,
  isUntouchedPrefill,
  type Line,
  lineFromApi,
  lineToApi,
  statusAfterMove,
  withSegment,
} from "./line";
import { nextLine, previousLine, SeenLines } from "./walk";

/** A line lies in a patch if this share of its bounding box does. */
const IN_PATCH = 0.7;

interface Label {
  lines: Line[];
  photoFields: Values;
}

export class EditorState extends Observable {
  selectedId: number | null = null;
  /** The corner of the selected line that the arrow keys move; null moves the whole line. */
  corner: number | null = null;
  /** Incremented whenever the selected line's text field should take the focus. */
  focusRequest = 0;
  readonly seen = new SeenLines();
  /** Whether the model, and no person, made the change that is being announced. */
  suggesting = false;
  private tickedIds: ReadonlySet<number> = new Set();
  /** A field has been set on the ticked lines, so selecting another line unticks them. */
  private ticksUsed = false;
  private focusPending = false;
  private readonly history: History<Label>;
  private nextId = 0;

  constructor(
    lines: Api["Line"][],
    readonly image: Size,
    photoFields: Values = {},
  ) {
    super();
    this.history = new History({ lines: lines.map((line) => lineFromApi(line, this.nextId++)), photoFields });
  }

  get lines(): Line[] {
    return this.history.current.lines;
  }

  get photoFields(): Values {
    return this.history.current.photoFields;
  }

  get ticked(): Line[] {
    return this.tickedIds.size ? this.lines.filter(({ id }) => this.tickedIds.has(id)) : [];
  }

  /** The lines that a field or a sign is set on: the ticked ones, or else the selected one. */
  get chosen(): Line[] {
    const { ticked, selected } = this;
    return ticked.length || !selected ? ticked : [selected];
  }

  get selected(): Line | undefined {
    return this.line(this.selectedId);
  }

  line(id: number | null): Line | undefined {
    return this.lines.find((line) => line.id === id);
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  labels() {
    const { lines, photoFields: photo_fields } = this;
    return { lines: lines.map(lineToApi), ...(Object.keys(photo_fields).length > 0 && { photo_fields }) };
  }

  select(id: number | null, { focus = false, corner = null as number | null } = {}): void {
    if (this.ticksUsed && id !== this.selectedId) [this.tickedIds, this.ticksUsed] = [new Set(), false];
    [this.selectedId, this.corner, this.history.group] = [id, corner, undefined];
    this.focusPending = focus;
    if (focus) this.focusRequest++;
    this.notify();
  }

  /** Return true once per focus request, so that selecting a line in another way doesn't move the focus. */
  takeFocusRequest(): boolean {
    const pending = this.focusPending;
    this.focusPending = false;
    return pending;
  }

  /** Select the next or previous line in the keyboard's order, or none when past either end. */
  selectAdjacent(by: 1 | -1): void {
    const { lines, selected } = this;
    const next = (by > 0 ? nextLine : previousLine)(lines, selected);
    this.select(next?.id ?? null, { focus: !!next });
  }

  add(points: Point[], { placeholder = false } = {}): Line {
    const line = { ...this.newLine(points), placeholder };
    this.commit([...this.lines, line]);
    this.select(line.id, { focus: true });
    return line;
  }

  /** Add one illegible region, in place of the untouched suggestions inside it. */
  addIllegiblePatch(points: Point[]): void {
    const patch = { ...this.newLine(points), illegible: true };
    const replaced = (line: Line) =>
      isUntouchedPrefill(line) && shareInside(bounds(line.points), bounds(patch.points)) >= IN_PATCH;
    this.commit([...this.lines.filter((line) => !replaced(line)), patch]);
    this.select(patch.id);
  }

  setText(id: number, text: string, { typing = true } = {}): void {
    const before = this.line(id);
    const doubts = before ? doubtsAfterEdit(before.doubts, before.text, text) : [];
    this.edit(id, { text, doubts, illegible: false, typed: text !== "" }, typing ? `text ${id}` : undefined);
  }

  /** Take one of the model's choices as the line's text, in an undo step of its own. */
  choose(id: number, text: string): void {
    const line = this.line(id);
    if (line && (line.text !== text || line.illegible)) this.setText(id, text, { typing: false });
  }

  /** Apply the model's result for the line `requested`, without overwriting what the user has changed since. */
  applyRecognition(requested: Line, reading: Api["Line"], { withBox }: { withBox: boolean }): void {
    const { text = "", illegible = false, doubts = [] } = reading;
    const alternatives = otherReadings(text, reading.alternatives ?? []);
    const points = reading.points as Point[];
    const read = (line: Line): Line => ({
      ...line,
      ...(withBox && { points, placeholder: false }),
      ...(!line.typed &&
        !line.illegible &&
        (text !== line.text || illegible) && { text, illegible, doubts, alternatives, status: "suggested" }),
    });
    // A newly found line replaces the unconfirmed suggestions that it covers.
    const covered = (line: Line) =>
      requested.placeholder && line.status === "suggested" && contains(points, centre(line.points));
    const isAsked = (line: Line) => line.id === requested.id && line.points === requested.points;
    this.rewrite((lines) =>
      lines.some(isAsked)
        ? lines.flatMap((line) => (isAsked(line) ? [read(line)] : covered(line) ? [] : [line]))
        : lines,
    );
    this.notify();
  }

  /** Remove a placeholder line, unless the user has changed it. */
  removePlaceholder(line: Line): void {
    if (!this.lines.includes(line)) return;
    if (this.lines.at(-1) === line) this.history.dropLastStep(({ lines }) => !lines.includes(line));
    this.rewrite((lines) => lines.filter((other) => other !== line));
    this.select(this.selected?.id ?? null);
  }

  toggleIllegible(id: number): void {
    const line = this.line(id);
    // Drop the model's text: it can't be trusted where a person can't read it.
    if (line) this.edit(id, { illegible: !line.illegible, ...(!line.typed && { text: "", doubts: [] }) });
  }

  confirm(id: number): void {
    const line = this.line(id);
    if (!line) return;
    const typed = line.text !== "";
    if (line.typed === typed && !isUnchecked(line) && !line.doubts.length && !line.alternatives.length)
      return;
    const status = isUnchecked(line) ? "confirmed" : line.status;
    this.edit(id, { status, doubts: [], alternatives: [], typed });
  }

  /** Replace a line's polygon. Consecutive changes to the same line are one undo step. */
  reshape(id: number, points: Point[]): void {
    const line = this.line(id);
    if (line)
      this.edit(
        id,
        { points: this.clampToImage(points), placeholder: false, status: statusAfterMove(line) },
        `shape ${id}`,
      );
  }

  /** Return the polygon moved as far as the image allows, or with only one corner moved. */
  translate(points: Point[], dx: number, dy: number, corner: number | null): Point[] {
    if (corner !== null)
      return this.clampToImage(
        points.with(corner, [(points[corner]?.[0] ?? 0) + dx, (points[corner]?.[1] ?? 0) + dy]),
      );
    const { x, y, width, height } = bounds(points);
    const [left, top] = clampPoint([x + dx, y + dy], {
      width: this.image.width - width,
      height: this.image.height - height,
    });
    return points.map((point) => [point[0] + left - x, point[1] + top - y]);
  }

  rotate(line: Line): void {
    this.edit(line.id, {
      points: this.clampToImage(rotateReadingDirection(line.points)),
      status: statusAfterMove(line),
    });
  }

  remove(id: number): void {
    this.commit(this.lines.filter((line) => line.id !== id));
    if (id === this.selectedId) this.select(null);
  }

  split(line: Line, caret?: number): void {
    const parts = split(line, caret).map(({ points, text }, index) =>
      withSegment(line, { points: this.clampToImage(points), text }, index ? this.nextId++ : line.id),
    );
    this.commit(this.lines.flatMap((other) => (other === line ? parts : [other])));
  }

  /** Merge the line with its nearest neighbour. Returns false if no line is near enough to either end. */
  merge(line: Line): boolean {
    const found = merge(
      line,
      this.lines.filter((other) => other !== line),
    );
    if (!found) return false;
    const { other, merged } = found;
    const joined = {
      ...withSegment(line, { ...merged, points: this.clampToImage(merged.points) }),
      ...mergedDescription(line, other),
      illegible: line.illegible && other.illegible,
    };
    this.commit(this.lines.flatMap((one) => (one === other ? [] : [one === line ? joined : one])));
    return true;
  }

  /** Tick each of the lines, or untick it if it is ticked. */
  tick(lines: Line[]): void {
    const ids = new Set(this.tickedIds);
    for (const { id } of lines) if (!ids.delete(id)) ids.add(id);
    [this.tickedIds, this.ticksUsed] = [ids, false];
    this.notify();
  }

  untick(): void {
    this.tickedIds = new Set();
    this.notify();
  }

  /** Set a field on the chosen lines. The ticks go, unless more is to be typed or picked. */
  setField({ id, type }: Field, value: (values: Values) => Value | undefined): void {
    const chosen = new Set(this.chosen);
    if (type === "choice" || type === "flag") this.tickedIds = new Set();
    this.ticksUsed = true;
    this.commit(
      this.lines.map((line) => (chosen.has(line) ? withField(line, id, value(line.fields)) : line)),
      type === "text" ? `field ${id} ${[...chosen].map((line) => line.id)}` : undefined,
    );
  }

  setPhotoField({ id, type }: Field, value: Value | undefined): void {
    const photoFields = withValue(this.photoFields, id, value);
    this.history.commit({ lines: this.lines, photoFields }, type === "text" ? `photo ${id}` : undefined);
    this.notify();
  }

  group(): void {
    const { lines, chosen } = this;
    this.tickedIds = new Set();
    if (chosen.length) this.commit(regrouped(lines, chosen));
  }

  /** Return a key of all that the model's suggestions depend on, or "" if it has nothing to suggest. */
  undecidedKey(): string {
    const open = this.lines.some(({ suggested }) => !suggested || suggested.length);
    return open ? this.lines.map(suggestionKey).join() : "";
  }

  /** Take the model's answer for each line, without an undo step. */
  applySuggestions(answers: Api["Described"][]): void {
    const lines = this.lines.map((line, index) => withSuggestion(line, answers[index] ?? line));
    this.history.current = { ...this.history.current, lines };
    this.suggesting = true;
    this.notify();
    this.suggesting = false;
  }

  undo(): void {
    this.history.undo();
    this.select(this.selected?.id ?? null);
  }

  redo(): void {
    this.history.redo();
    this.select(this.selected?.id ?? null);
  }

  private newLine(points: Point[]): Line {
    return lineFromApi({ points: this.clampToImage(points), status: "edited" }, this.nextId++);
  }

  private clampToImage(points: Point[]): Point[] {
    return points.map((point) => clampPoint(point, this.image));
  }

  private edit(id: number, fields: Partial<Line>, change?: string): void {
    this.commit(
      this.lines.map((line) =>
        line.id === id ? { ...line, status: "edited", score: undefined, ...fields } : line,
      ),
      change,
    );
  }

  private commit(lines: Line[], change?: string): void {
    const kept = lines.length < this.lines.length ? withoutLoneSigns(lines) : lines;
    this.history.commit({ lines: kept, photoFields: this.photoFields }, change);
    this.notify();
  }

  private rewrite(change: (lines: Line[]) => Line[]): void {
    this.history.rewrite((label) => ({ ...label, lines: change(label.lines) }));
  }
}
