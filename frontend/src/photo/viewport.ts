import { type Box, bounds, type Point, type Size } from "../geometry/points";
import { Observable } from "../shell/observable";

const MARGIN = 16;
const MAX_SCALE = 40;

/** Which part of a photo is on the screen. A screen point is `image point * scale + offset`. */
export class Viewport extends Observable {
  scale = 1;
  offset: Point = [0, 0];
  screen: Size = { width: 0, height: 0 };
  private fitted = true;

  constructor(readonly image: Size) {
    super();
  }

  toScreen([x, y]: Point): Point {
    return [x * this.scale + this.offset[0], y * this.scale + this.offset[1]];
  }

  toImage([x, y]: Point): Point {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  resize(screen: Size): void {
    this.screen = screen;
    if (this.fitted) this.fit();
    else this.notify();
  }

  fit(): void {
    const whole = { x: 0, y: 0, ...this.image };
    this.centreOn(whole, this.scaleFor(whole, 1));
    this.fitted = true;
  }

  /** Zoom, keeping the image point under a screen point where it is. */
  zoom(factor: number, around: Point = [this.screen.width / 2, this.screen.height / 2]): void {
    const [x, y] = this.toImage(around);
    const minScale = this.scaleFor(this.image, 0.5);
    const scale = Math.min(Math.max(this.scale * factor, minScale), Math.max(MAX_SCALE, minScale));
    this.set(scale, [around[0] - x * scale, around[1] - y * scale]);
  }

  pan(dx: number, dy: number): void {
    this.set(this.scale, [this.offset[0] + dx, this.offset[1] + dy]);
  }

  zoomTo(points: Point[]): void {
    const box = bounds(points);
    this.centreOn(box, Math.min(this.scaleFor(box, 0.6), MAX_SCALE));
  }

  /** Pan and zoom to the polygon, unless it is fully visible already. */
  reveal(points: Point[]): void {
    const { x, y, width, height } = bounds(points.map((point) => this.toScreen(point)));
    if (x >= 0 && y >= 0 && x + width <= this.screen.width && y + height <= this.screen.height) return;
    const box = bounds(points);
    this.centreOn(box, Math.min(this.scale, this.scaleFor(box, 1)));
  }

  private scaleFor(box: Size, share: number): number {
    const available = (side: number) => Math.max(side - 2 * MARGIN, 1);
    return (
      share * Math.min(available(this.screen.width) / box.width, available(this.screen.height) / box.height)
    );
  }

  private centreOn(box: Box, scale: number): void {
    this.set(scale, [
      this.screen.width / 2 - (box.x + box.width / 2) * scale,
      this.screen.height / 2 - (box.y + box.height / 2) * scale,
    ]);
  }

  private set(scale: number, offset: Point): void {
    // Always keep part of the photo visible.
    const clamp = (value: number, image: number, screen: number) =>
      Math.min(Math.max(value, 4 * MARGIN - image * scale), screen - 4 * MARGIN);
    this.scale = scale;
    this.offset = [
      clamp(offset[0], this.image.width, this.screen.width),
      clamp(offset[1], this.image.height, this.screen.height),
    ];
    this.fitted = false;
    this.notify();
  }
}
