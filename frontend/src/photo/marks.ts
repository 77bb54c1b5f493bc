/** Lines as they are drawn over a photo: outlines only, so that nothing covers the text. */

import type { Api } from "../api/client";
import type { Point } from "../geometry/points";

/** Each look has its own dashes as well as its own colour. */
export const LOOKS = {
  suggested: { colour: "#ffc247", dash: [6, 5], width: 1.5 },
  matched: { colour: "#d6a4ff", dash: [12, 4, 2, 4], width: 2 },
  confirmed: { colour: "#3ee6a8", dash: [], width: 1.5 },
  edited: { colour: "#62c4ff", dash: [], width: 3 },
  illegible: { colour: "#e3e6e8", dash: [2, 4], width: 2 },
  rejected: { colour: "#ff9f43", dash: [3, 3], width: 3 },
  drawing: { colour: "#62c4ff", dash: [], width: 1.5 },
  wrong: { colour: "#ff6257", dash: [16, 3], width: 3 },
};
export type Look = Exclude<keyof typeof LOOKS, "drawing">;

export interface Mark {
  points: Point[] | null;
  text: string;
  illegible?: boolean;
  /** Listed in place of the text. */
  caption?: string;
  look: keyof typeof LOOKS;
  /** A rough mask has no reading direction. */
  rough?: boolean;
  /** Still being drawn: its ends are not joined. */
  open?: boolean;
  chosen?: boolean;
  /** Show its corners, and this one, if any, as the one that the keys move. */
  handles?: number | "all";
}

/** One mark for each line, keyword or box, so that its place is its index in the label. */
export function marksByLine({ lines = [], keywords = [], boxes = [] }: Api["Labels"]): Mark[] {
  const masked = keywords.map((keyword) => ({ ...keyword, boxes: keyword.boxes?.slice(0, 1) }));
  return marksOf({ lines, keywords: masked, boxes });
}

export function marksOf(
  { lines = [], keywords = [], boxes = [] }: Api["Labels"],
  look: Look = "confirmed",
): Mark[] {
  return [
    ...lines.map(
      ({ points, text = "", illegible }): Mark => ({
        points: points as Point[],
        text,
        illegible,
        look: illegible ? "illegible" : look,
      }),
    ),
    ...keywords.flatMap(({ mask, text, boxes }): Mark[] =>
      boxes?.length
        ? boxes.map((points) => ({ points: points as Point[], text, look }))
        : [{ points: (mask ?? null) as Point[] | null, text, look, rough: true }],
    ),
    ...boxes.map(
      ({ points, text = "", right }): Mark => ({
        points: points as Point[],
        text,
        look: right ? look : "rejected",
      }),
    ),
  ];
}
