import type { Api } from "../api/client";
import { term } from "../language/terms";
import { marksOf } from "../photo/marks";
import type { Layer } from "./Layers";
import { t } from "./words";

const KINDS = ["full", "weak", "confirm"];

/** Accepted labels come first, the fullest ahead; then other work, and last gold answers and second opinions. */
function rank({ accepted, kind, purpose }: Api["Annotation"]): number {
  return accepted ? KINDS.indexOf(kind) : KINDS.length + Number(purpose !== "regular");
}

/** A photo's labels and suggestion, beginning with the one that counts. */
export function layersOf({ annotations, suggestion }: Api["ImageDetail"]): Layer[] {
  const layers = annotations
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ kind, author, round, purpose, correction, accepted, labels }) => ({
      label: [
        term(kind),
        author ?? term("imported"),
        correction && term("correction"),
        accepted
          ? term("accepted")
          : purpose !== "regular"
            ? term(purpose)
            : term("round", { number: round }),
      ]
        .filter(Boolean)
        .join(" · "),
      marks: marksOf(labels),
    }));
  if (!suggestion) return layers;
  const number = suggestion.model_version;
  const source =
    number === null ? term("imported") : number ? term("version", { number }) : term("pretrained");
  const marks = [
    ...marksOf({ lines: suggestion.matches }, "matched"),
    ...marksOf({ lines: suggestion.readings }, "suggested"),
  ];
  return [...layers, { label: t("suggestion", { source }), marks, empty: t("noneSuggested") }];
}
