import type { Api } from "../api/client";
import { changeName, term, versionName } from "../i18n/terms";
import { shapesOf } from "../photo/shapes";
import type { Layer } from "./LabelViewer";
import { t } from "./messages";

const KINDS = ["full", "weak", "confirm"];

/** Sort order: current labels (full, weak, confirm), then other regular work, then gold and second opinions. */
function rank({ accepted, current, kind, purpose }: Api["Annotation"]): number {
  return accepted || current ? KINDS.indexOf(kind) : KINDS.length + Number(purpose !== "regular");
}

function describePurpose(purpose: Api["Annotation"]["purpose"], round: number): string {
  return purpose === "regular" ? term("round", { number: round }) : term(purpose);
}

/** Return a photo's labels and suggestion as layers, with the accepted label first. */
export function labelLayers({ annotations, suggestion }: Api["ImageDetail"]): Layer[] {
  const layers = annotations
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ kind, author, round, purpose, correction, change, accepted, labels }) => ({
      label: [
        term(kind),
        author ?? term("imported"),
        correction && term("correction"),
        change && changeName(change),
        accepted ? term("accepted") : describePurpose(purpose, round),
      ]
        .filter(Boolean)
        .join(" · "),
      shapes: shapesOf(labels),
      photoFields: labels.photo_fields,
    }));
  if (!suggestion) return layers;
  const { model_version: number, former_model: name } = suggestion;
  const source = number === null ? term("imported") : name ? t("formerModel", { name }) : versionName(number);
  const shapes = [
    ...shapesOf({ lines: suggestion.matches }, "matched"),
    ...shapesOf({ lines: suggestion.readings }, "suggested"),
  ];
  return [...layers, { label: t("suggestion", { source }), shapes, empty: t("noneSuggested") }];
}
