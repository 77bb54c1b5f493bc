import { formatDecimal } from "../i18n/formats";

/** Format accuracy in percent, rounded down so that a chunk that narrowly failed doesn't appear to have passed. */
export function formatAccuracy({ units, wrong }: { units: number; wrong: number }): string {
  return formatDecimal(Math.floor((1000 * (units - wrong)) / (units || 1)) / 10);
}
