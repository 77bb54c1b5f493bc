/** The keywords of a weak label as they are entered. The last one is the one in the field. */

import { mergeMasks } from "../geometry/drawing";
import type { Point } from "../geometry/points";

export interface Keyword {
  text: string;
  mask: Point[] | null;
}

export const EMPTY_KEYWORD: Keyword = { text: "", mask: null };

function extendMask(keyword: Keyword, mask: Point[]): Keyword {
  return { ...keyword, mask: keyword.mask ? mergeMasks(keyword.mask, mask) : mask };
}

/** Add a stroke to the last keyword, or start the next with it if that has both a stroke and text. */
export function withStroke(keywords: Keyword[], mask: Point[]): Keyword[] {
  const last = keywords.at(-1) ?? EMPTY_KEYWORD;
  if (last.mask && last.text.trim()) return [...keywords, { text: "", mask }];
  return [...keywords.slice(0, -1), extendMask(last, mask)];
}

/** The keywords that have text. A stroke that got none is added to the keyword before it. */
export function completedKeywords(keywords: Keyword[]): Keyword[] {
  const typed: Keyword[] = [];
  for (const keyword of keywords) {
    const before = typed.at(-1);
    if (keyword.text.trim()) typed.push(keyword);
    else if (keyword.mask && before) typed.splice(-1, 1, extendMask(before, keyword.mask));
  }
  return typed;
}
