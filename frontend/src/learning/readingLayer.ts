import type { Api } from "../api/client";
import type { Layer } from "../gallery/LabelViewer";
import type { Point } from "../geometry/points";
import type { Shape } from "../photo/shapes";
import { t } from "./messages";

const APPEARANCES = {
  right: "confirmed",
  misread: "wrong",
  missed: "rejected",
  extra: "matched",
  unlabelled: "edited",
} as const;

/** Return a model's reading of a val photo as shapes, errors first, under a heading that sums it up. */
export function readingLayer({ lines, keywords }: Api["ValReading"]): Layer & { empty: string } {
  const counts = Object.fromEntries(
    Object.keys(APPEARANCES).map((name) => [name, lines.filter(({ outcome }) => outcome === name).length]),
  );
  const errorsFirst = lines.toSorted((a, b) => Number(a.outcome === "right") - Number(b.outcome === "right"));
  const shapes = errorsFirst.map(
    ({ outcome, points, truth, reading }): Shape => ({
      points: points as Point[],
      text: truth ?? reading ?? "",
      appearance: APPEARANCES[outcome],
      caption: outcome === "right" || outcome === "unlabelled" ? undefined : t(outcome, { truth, reading }),
    }),
  );
  if (!keywords.length) return { label: t("tally", counts), shapes, empty: t("noLines") };
  const label = keywords
    .map(({ text, read }) => t(read ? "keywordRead" : "keywordNotRead", { text }))
    .join(" ");
  return { label, shapes, empty: t("nothingRead") };
}
