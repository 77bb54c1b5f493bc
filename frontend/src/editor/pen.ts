/** What the pointer does to a sheet: choosing, dragging and drawing. Points are in the image. */

import { curveOf, type Flaw, flawOf, maskOf, mended, quadOf } from "../geometry/drawing";
import { at, bounds, corners, distance, inside, type Point, under } from "../geometry/points";
import type { Mark } from "../photo/marks";
import type { Gesture } from "../photo/pointers";
import type { Viewport } from "../photo/viewport";
import { Observable } from "../shell/observable";
import type { Line } from "./line";
import type { Sheet } from "./sheet";

export type Mode = "quad" | "curve" | "point";
export type Complaint = Flaw | "fewPoints";

/** What the pen tells of its work. */
export interface Listener {
  drawn(line: Line): void;
  reshaped(line: Line): void;
  /** A click or a stroke on text, and the line that stands in until the model has found it. */
  pointed(line: Line, stroke: Point[]): void;
  complain(complaint: Complaint): void;
}

/** How near, in screen pixels, a press must be to a corner to take it. */
const GRIP = 8;
const MAX_POINTS = 100;

export class Pen extends Observable {
  /** The clicks of the line being drawn. */
  clicks: Point[] = [];
  /** The outline of what is being dragged out. */
  outline: Point[] | null = null;
  stroke: Point[] = [];
  pointer: Point | null = null;
  /** Whether a line is in the middle of being dragged. */
  dragging = false;

  constructor(
    public mode: Mode,
    private readonly sheet: Sheet,
    private readonly viewport: Viewport,
    private readonly listener: Listener,
  ) {
    super();
  }

  use(mode: Mode): void {
    this.mode = mode;
    this.abandon();
  }

  abandon(): void {
    [this.clicks, this.outline, this.stroke] = [[], null, []];
    this.changed();
  }

  dropLastClick(): void {
    this.clicks = this.clicks.slice(0, -1);
    this.changed();
  }

  hover(point: Point | null): void {
    const before = this.cursor;
    this.pointer = point;
    if (this.clicks.length || before !== this.cursor) this.changed();
  }

  get cursor(): string {
    if (!this.pointer || this.clicks.length) return "crosshair";
    if (this.cornerAt(this.pointer) !== null) return "move";
    return under(this.sheet.lines, this.pointer) ? "pointer" : "crosshair";
  }

  /**
   * With `over`, a press on a line starts a new one instead of taking that one. With `swapped`, the
   * model finds the line if the person would have drawn it, and the other way round.
   */
  press(point: Point, { over = false, swapped = false } = {}): Gesture {
    const { chosen, lines } = this.sheet;
    const pointing = !this.clicks.length && (this.mode === "point") !== swapped;
    if (!over && !this.clicks.length) {
      const corner = this.cornerAt(point);
      if (chosen && corner !== null) return this.grab(chosen, corner, point);
      const line = under(lines, point);
      // In the model's tool a drag is a stroke, also over a line that is not yet chosen.
      if (line) return pointing && line !== chosen ? this.point(point, line) : this.grab(line, null, point);
    }
    return pointing ? this.point(point) : this.draw(point);
  }

  /** What is being drawn. */
  marks(): Mark[] {
    const { clicks, pointer, stroke, outline } = this;
    const mark = { text: "", look: "drawing", rough: true } as const;
    if (!clicks.length) return [{ ...mark, points: outline ?? stroke, open: !outline }];
    const growing = pointer ? [...clicks, inside(pointer, this.sheet.image)] : clicks;
    return [{ ...mark, points: growing, open: this.mode === "curve" || growing.length < 4, handles: "all" }];
  }

  /** End a curve. */
  close(): void {
    if (this.clicks.length < 4) this.listener.complain("fewPoints");
    else this.finish(curveOf(this.clicks));
  }

  private near(a: Point, b: Point): boolean {
    return distance(a, b) * this.viewport.scale <= GRIP;
  }

  private cornerAt(point: Point): number | null {
    const points = this.sheet.chosen?.points ?? [];
    const [nearest] = points.toSorted((a, b) => distance(a, point) - distance(b, point));
    return nearest && this.near(nearest, point) ? points.indexOf(nearest) : null;
  }

  private grab(line: Line, corner: number | null, from: Point): Gesture {
    const { sheet } = this;
    sheet.choose(line.id, { corner });
    let moved = false;
    const cancel = () => {
      this.dragging = false;
      if (moved) sheet.undo();
    };
    return {
      drag: (to) => {
        moved = this.dragging = true;
        sheet.reshape(line.id, sheet.moved(line.points, to[0] - from[0], to[1] - from[1], corner));
      },
      end: () => {
        this.dragging = false;
        const points = sheet.chosen?.points ?? line.points;
        const sound = moved ? mended(points) : points;
        if (!sound) {
          cancel();
          this.listener.complain(flawOf(points) ?? "crossed");
        } else if (sound !== points) sheet.reshape(line.id, sound);
        if (moved && sound && sheet.chosen) this.listener.reshaped(sheet.chosen);
        sheet.choose(line.id, { corner: sound === points ? corner : null, focus: moved || corner === null });
      },
      cancel,
    };
  }

  private point(pressed: Point, on?: Line): Gesture {
    const { image } = this.sheet;
    this.stroke = [inside(pressed, image)];
    return {
      drag: (to) => {
        this.stroke = [...this.stroke, inside(to, image)];
        this.changed();
      },
      end: (_, dragged) => {
        if (on && !dragged) {
          this.abandon();
          return this.sheet.choose(on.id, { focus: true });
        }
        const stride = Math.ceil(this.stroke.length / MAX_POINTS);
        const stroke = this.stroke.filter((_, index) => (this.stroke.length - 1 - index) % stride === 0);
        const guess = corners(bounds(maskOf(stroke, Math.max((2 * GRIP) / this.viewport.scale, 3))));
        this.abandon();
        this.listener.pointed(this.sheet.add(guess, { guess: true }), stroke);
      },
      cancel: () => this.abandon(),
    };
  }

  private draw(pressed: Point): Gesture {
    const from = inside(pressed, this.sheet.image);
    const boxTo = (to: Point) => corners(bounds([from, inside(to, this.sheet.image)]));
    if (this.mode !== "curve" && !this.clicks.length) {
      return {
        drag: (to) => {
          this.outline = boxTo(to);
          this.changed();
        },
        end: (to, dragged) => (dragged ? this.finish(boxTo(to)) : this.click(from)),
        cancel: () => this.abandon(),
      };
    }
    // A quick hand is still moving as it clicks.
    return { drag: () => {}, end: () => this.click(from) };
  }

  private click(point: Point): void {
    const { clicks, mode } = this;
    const closes =
      clicks.length > 3 &&
      (this.near(point, at(clicks, 0)) || distance(point, at(clicks, -1)) * this.viewport.scale < 2);
    if (mode === "curve" && (closes || clicks.length === MAX_POINTS)) {
      this.close();
      return;
    }
    this.clicks = [...clicks, point];
    this.sheet.choose(null);
    if (mode !== "curve" && this.clicks.length === 4) this.finish(quadOf(this.clicks));
    else this.changed();
  }

  private finish(points: Point[]): void {
    const flaw = flawOf(points);
    this.abandon();
    if (flaw) this.listener.complain(flaw);
    else this.listener.drawn(this.sheet.add(points));
  }
}
