/** Pointer handling in the full editor: selecting, dragging and drawing lines. Points are in image coordinates. */

import {
  curveFromClicks,
  maskFromStroke,
  type PolygonError,
  polygonError,
  quadFromClicks,
  repairPolygon,
  thinned,
} from "../geometry/drawing";
import { bounds, clampPoint, corners, distance, hitTest, type Point, pointAt } from "../geometry/points";
import { boxGesture } from "../photo/boxGesture";
import type { Gesture } from "../photo/pointers";
import type { Shape } from "../photo/shapes";
import type { Viewport } from "../photo/viewport";
import { Observable } from "../shell/observable";
import type { EditorState } from "./editorState";
import type { Line } from "./line";

export type Mode = "quad" | "curve" | "point" | "patch";
export type DrawingError = PolygonError | "fewPoints";

/** Callbacks for what the drawing tool has done. */
export interface DrawingListener {
  onDrawn(line: Line): void;
  onReshaped(line: Line): void;
  /** The user clicked or dragged along text. `line` is a placeholder until the model has found the real one. */
  onPointed(line: Line, stroke: Point[]): void;
  reportError(error: DrawingError): void;
}

/** How close, in screen pixels, a press must be to a corner to drag it. */
const HANDLE_RADIUS = 8;
const MAX_POINTS = 100;

export class DrawingTool extends Observable {
  /** The points clicked so far for the line being drawn. */
  clicks: Point[] = [];
  /** The rectangle being dragged out. */
  outline: Point[] | null = null;
  stroke: Point[] = [];
  pointer: Point | null = null;
  /** Whether an existing line is being dragged. */
  dragging = false;

  constructor(
    public mode: Mode,
    private readonly state: EditorState,
    private readonly viewport: Viewport,
    private readonly listener: DrawingListener,
  ) {
    super();
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.cancelDrawing();
  }

  cancelDrawing(): void {
    [this.clicks, this.outline, this.stroke] = [[], null, []];
    this.notify();
  }

  dropLastClick(): void {
    this.clicks = this.clicks.slice(0, -1);
    this.notify();
  }

  hover(point: Point | null): void {
    const before = this.cursor;
    this.pointer = point;
    if (this.clicks.length || before !== this.cursor) this.notify();
  }

  get cursor(): string {
    if (!this.pointer || this.clicks.length) return "crosshair";
    if (this.cornerAt(this.pointer) !== null) return "move";
    return this.mode !== "patch" && hitTest(this.state.lines, this.pointer) ? "pointer" : "crosshair";
  }

  /**
   * Start a gesture. With `over`, a press on a line starts a new line instead of selecting it. `swapped`
   * switches between drawing by hand and asking the model, for this press only.
   */
  press(point: Point, { over = false, swapped = false } = {}): Gesture {
    const { selected, lines } = this.state;
    const pointing = !this.clicks.length && (this.mode === "point") !== swapped;
    const selects = !over && !this.clicks.length;
    const corner = selects ? this.cornerAt(point) : null;
    if (selected && corner !== null) return this.dragLine(selected, corner, point);
    const line = selects ? hitTest(lines, point) : undefined;
    if (this.mode === "patch" && !pointing) return this.markPatch(point, line);
    // In model mode a drag is a stroke, even over an unselected line.
    if (line)
      return pointing && line !== selected ? this.point(point, line) : this.dragLine(line, null, point);
    return pointing ? this.point(point) : this.draw(point);
  }

  /** Return the shapes that preview the line being drawn. */
  shapes(): Shape[] {
    const { clicks, pointer, stroke, outline } = this;
    const shape = { text: "", appearance: "drawing", rough: true } as const;
    if (!clicks.length) return [{ ...shape, points: outline ?? stroke, open: !outline }];
    const growing = pointer ? [...clicks, clampPoint(pointer, this.state.image)] : clicks;
    return [{ ...shape, points: growing, open: this.mode === "curve" || growing.length < 4, handles: "all" }];
  }

  /** Turn the clicked points into a curved line. */
  finishCurve(): void {
    if (this.clicks.length < 4) this.listener.reportError("fewPoints");
    else this.finish(curveFromClicks(this.clicks));
  }

  private near(a: Point, b: Point): boolean {
    return distance(a, b) * this.viewport.scale <= HANDLE_RADIUS;
  }

  private cornerAt(point: Point): number | null {
    const points = this.state.selected?.points ?? [];
    const [nearest] = points.toSorted((a, b) => distance(a, point) - distance(b, point));
    return nearest && this.near(nearest, point) ? points.indexOf(nearest) : null;
  }

  private dragLine(line: Line, corner: number | null, from: Point): Gesture {
    const { state } = this;
    state.select(line.id, { corner });
    let moved = false;
    const cancel = () => {
      this.dragging = false;
      if (moved) state.undo();
    };
    return {
      drag: (to) => {
        moved = this.dragging = true;
        state.reshape(line.id, state.translate(line.points, to[0] - from[0], to[1] - from[1], corner));
      },
      end: () => {
        this.dragging = false;
        const points = state.selected?.points ?? line.points;
        const valid = moved ? repairPolygon(points) : points;
        if (!valid) {
          cancel();
          this.listener.reportError(polygonError(points) ?? "crossed");
        } else if (valid !== points) state.reshape(line.id, valid);
        if (moved && valid && state.selected) this.listener.onReshaped(state.selected);
        state.select(line.id, { corner: valid === points ? corner : null, focus: moved || corner === null });
      },
      cancel,
    };
  }

  private point(pressed: Point, on?: Line): Gesture {
    const { image } = this.state;
    this.stroke = [clampPoint(pressed, image)];
    return {
      drag: (to) => {
        this.stroke = [...this.stroke, clampPoint(to, image)];
        this.notify();
      },
      end: (_, dragged) => {
        if (on && !dragged) {
          this.cancelDrawing();
          return this.state.select(on.id, { focus: true });
        }
        const stroke = thinned(this.stroke);
        const placeholder = corners(
          bounds(maskFromStroke(stroke, Math.max((2 * HANDLE_RADIUS) / this.viewport.scale, 3))),
        );
        this.cancelDrawing();
        this.listener.onPointed(this.state.add(placeholder, { placeholder: true }), stroke);
      },
      cancel: () => this.cancelDrawing(),
    };
  }

  /** A drag makes an illegible patch, wherever it starts. A click only selects the line that it is `on`. */
  private markPatch(pressed: Point, on?: Line): Gesture {
    const show = (box: Point[] | null) => {
      this.outline = box;
      this.notify();
    };
    const gesture = boxGesture(this.state.image, show, (box) => this.finish(box, { patch: true }))(pressed);
    return {
      ...gesture,
      end: (to, dragged) =>
        dragged ? gesture.end(to, true) : this.state.select(on?.id ?? null, { focus: !!on }),
    };
  }

  private draw(pressed: Point): Gesture {
    const from = clampPoint(pressed, this.state.image);
    const boxTo = (to: Point) => corners(bounds([from, clampPoint(to, this.state.image)]));
    if (this.mode !== "curve" && !this.clicks.length) {
      return {
        drag: (to) => {
          this.outline = boxTo(to);
          this.notify();
        },
        end: (to, dragged) => (dragged ? this.finish(boxTo(to)) : this.click(from)),
        cancel: () => this.cancelDrawing(),
      };
    }
    // Treat a drag as a click, since a fast user's pointer is still moving during the click.
    return { drag: () => {}, end: () => this.click(from) };
  }

  private click(point: Point): void {
    const { clicks, mode } = this;
    const closes =
      clicks.length > 3 &&
      (this.near(point, pointAt(clicks, 0)) ||
        distance(point, pointAt(clicks, -1)) * this.viewport.scale < 2);
    if (mode === "curve" && (closes || clicks.length === MAX_POINTS)) {
      this.finishCurve();
      return;
    }
    this.clicks = [...clicks, point];
    this.state.select(null);
    if (mode !== "curve" && this.clicks.length === 4) this.finish(quadFromClicks(this.clicks));
    else this.notify();
  }

  private finish(points: Point[], { patch = false } = {}): void {
    const flaw = polygonError(points);
    this.cancelDrawing();
    if (flaw) this.listener.reportError(flaw);
    else if (patch) this.state.addIllegiblePatch(points);
    else this.listener.onDrawn(this.state.add(points));
  }
}
