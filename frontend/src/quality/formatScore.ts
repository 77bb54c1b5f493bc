import { formatCount } from "../i18n/formats";
import { formatAccuracy } from "../review/formatAccuracy";
import { t } from "./messages";

export function formatScore(tally: { units: number; wrong: number }): string {
  return tally.units ? t("of", { share: formatAccuracy(tally), count: formatCount(tally.units) }) : "–";
}
