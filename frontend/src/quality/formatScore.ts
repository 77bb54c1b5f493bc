import { formatCount, formatPercent } from "../i18n/formats";
import { formatAccuracy } from "../review/formatAccuracy";
import { t } from "./messages";

export function formatScore(tally: { units: number; wrong: number }): string {
  return tally.units ? t("of", { share: formatAccuracy(tally), count: formatCount(tally.units) }) : "–";
}

/** Format the share of the pre-fill's errors (`units`) that a person let through (`wrong`). */
export function formatLetThrough({ units, wrong }: { units: number; wrong: number }): string {
  return units ? t("errorsOf", { share: formatPercent(wrong / units, 0), count: formatCount(units) }) : "–";
}
