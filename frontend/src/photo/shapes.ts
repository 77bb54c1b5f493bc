/** The shapes drawn over a photo. They are outlines only, so that nothing covers the text. */

import type { Api } from "../api/client";
import type { Point } from "../geometry/points";

/** Each appearance has its own dash pattern, so that colour is not the only cue. */
export const APPEARANCES = {
  suggested: { colour: "#ffc247", dash: [6, 5], width: 1.5 },
  doubtful: { colour: "#ffc247", dash: [9, 5], width: 3 },
  suggestedIllegible: { colour: "#ffc247", dash: [2, 4], width: 2 },
  matched: { colour: "#d6a4ff", dash: [12, 4, 2, 4], width: 2 },
  confirmed: { colour: "#3ee6a8", dash: [], width: 1.5 },
  edited: { colour: "#62c4ff", dash: [], width: 3 },
  illegible: { colour: "#e3e6e8", dash: [2, 4], width: 2 },
  rejected: { colour: "#ff9f43", dash: [3, 3], width: 3 },
  drawing: { colour: "#62c4ff", dash: [], width: 1.5 },
  sign: { colour: "#ffffff", dash: [], width: 1 },
  suggestedSign: { colour: "#ffffff", dash: [3, 6], width: 1 },
  wrong: { colour: "#ff6257", dash: [16, 3], width: 3 },
};
export type Appearance = Exclude<keyof typeof APPEARANCES, "drawing" | "sign" | "suggestedSign">;

export interface Shape extends Pick<Api["Described"], "fields" | "sign"> {
  points: Point[] | null;
  text: string;
  illegible?: boolean;
  /** Shown in lists in place of the text. */
  caption?: string;
  appearance: keyof typeof APPEARANCES;
  /** A rough mask has no reading direction. */
  rough?: boolean;
  /** The shape is still being drawn, so its ends are not joined. */
  open?: boolean;
  selected?: boolean;
  /** Show corner handles. A number also highlights that corner, which the arrow keys move. */
  handles?: number | "all";
}

/** Return exactly one shape for each line, keyword or box, so that its index is the same as in the label. */
export function shapesByLine({ lines = [], keywords = [], boxes = [] }: Api["Labels"]): Shape[] {
  const masked = keywords.map((keyword) => ({ ...keyword, boxes: keyword.boxes?.slice(0, 1) }));
  return shapesOf({ lines, keywords: masked, boxes });
}

export function shapesOf(
  { lines = [], keywords = [], boxes = [] }: Api["Labels"],
  appearance: Appearance = "confirmed",
): Shape[] {
  return [
    ...lines.map(
      ({ points, text = "", illegible, fields, sign }): Shape => ({
        ...{ fields, sign },
        points: points as Point[],
        text,
        illegible,
        appearance: illegible ? "illegible" : appearance,
      }),
    ),
    ...keywords.flatMap(({ mask, text, boxes }): Shape[] =>
      boxes?.length
        ? boxes.map((points) => ({ points: points as Point[], text, appearance }))
        : [{ points: (mask ?? null) as Point[] | null, text, appearance, rough: true }],
    ),
    ...boxes.map(
      ({ points, text = "", right }): Shape => ({
        points: points as Point[],
        text,
        appearance: right ? appearance : "rejected",
      }),
    ),
  ];
}
