import { count } from "../language/formats";
import { accuracy } from "../review/accuracy";
import { t } from "./words";

export function score(tally: { units: number; wrong: number }): string {
  return tally.units ? t("of", { share: accuracy(tally), count: count(tally.units) }) : "–";
}
