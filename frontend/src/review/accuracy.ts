import { decimal } from "../language/formats";

/** In percent, rounded down: a chunk that just failed must not look as if it met the bar. */
export function accuracy({ units, wrong }: { units: number; wrong: number }): string {
  return decimal(Math.floor((1000 * (units - wrong)) / (units || 1)) / 10);
}
