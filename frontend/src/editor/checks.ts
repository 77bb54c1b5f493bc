/** Checks that find likely slips as a person types. `mlcore/line_checks.py` runs the same over a project. */

import type { Api } from "../api/client";
import { bounds, centre, corners, distance, type Point, shareInside } from "../geometry/points";
import { extent, isVertical, naturalAspect, shiftStart } from "../geometry/strip";

export type Check = Api["LineCheck"];

interface CheckedLine {
  points: Point[] | null;
  text: string;
  illegible?: boolean;
}

const MAX_CROWDING = 2.5;
const MIN_SHARED = 0.7;
const CHARACTER_SETS = {
  "": /[\p{L}\p{M}\p{N}\p{P}\p{S}]|\u200c|\u200d/u,
  chinese: /[\p{Script=Han}\p{P}\p{S}!-~\uff01-\uff5e]/u,
  ascii: /[!-~]/,
  listed: /\s/,
};
const PATTERNS: [Check, RegExp][] = [
  ["mixed_width", /^(?=.*[０-９Ａ-Ｚａ-ｚ]).*[0-9A-Za-z]|（[^（）()]*\)|\([^（）()]*）/s],
  ["stray_space", / {2}|[^\S ]|\p{Script=Han} \p{Script=Han}/u],
  ["letter_in_number", /(?<![0-9A-Za-z])(?=[OoIl]*[0-9])(?=[0-9]*[OoIl])[0-9OoIl]{3,}(?![0-9A-Za-z])/],
];

/** Return a function that lists the checks that each line of a photo fails. It remembers unchanged lines. */
export function createChecker(project?: Pick<Api["Project"], "character_set" | "characters">) {
  const inSet = CHARACTER_SETS[project?.character_set ?? ""];
  const listed = new Set(project?.characters);
  const isOutside = (character: string) =>
    character === "\ufffd" || !(/\s/.test(character) || inSet.test(character) || listed.has(character));
  const known = new WeakMap<CheckedLine, ReturnType<typeof examine>>();

  function examine({ points, illegible, text: typed }: CheckedLine) {
    // The server trims what it is sent.
    const text = illegible ? "" : typed.trim();
    const failed = PATTERNS.filter(([, pattern]) => pattern.test(text)).map(([check]) => check);
    if ([...text].some(isOutside)) failed.unshift("outside_set");
    if (points && isTooLong(points, text)) failed.push("too_long");
    const spelling = text.toLowerCase();
    const form = spelling.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
    return {
      failed,
      spelling,
      form: form.length < 2 || /^\d+$/.test(form) ? "" : form,
      box: points && boxOf(points),
    };
  }

  return (lines: readonly CheckedLine[]): Check[][] => {
    const examined = lines.map((line) => {
      const found = known.get(line) ?? examine(line);
      known.set(line, found);
      return found;
    });
    const doubled = doubledBoxes(examined.flatMap(({ box }) => box ?? []));
    const [first, twoWays] = [new Map<string, string>(), new Set<string>()];
    for (const { form, spelling } of examined) {
      if (form && (first.get(form) ?? spelling) !== spelling) twoWays.add(form);
      first.set(form, spelling);
    }
    return examined.map(({ failed, form, box }) => [
      ...failed,
      ...(box && doubled.has(box) ? (["doubled"] as const) : []),
      ...(twoWays.has(form) ? (["spelling"] as const) : []),
    ]);
  };
}

function isTooLong(points: Point[], text: string): boolean {
  if ([...text].length <= MAX_CROWDING) return false;
  const { length, thickness } = extent(
    shiftStart(points, Number(points.length > 4 && isVertical(points, text))),
  );
  return (
    naturalAspect(text) >
    (MAX_CROWDING * Math.max(length, thickness)) / Math.max(Math.min(length, thickness), 1)
  );
}

function boxOf(points: Point[]) {
  const [upright, { length, thickness }] = [bounds(points), extent(points)];
  return { upright, middle: centre(corners(upright)), reach: Math.min(length, thickness) / 2 };
}

/** Slanted lines that lie side by side have much the same bounds, but their centres are a thickness apart. */
function doubledBoxes(boxes: ReturnType<typeof boxOf>[]) {
  const sorted = boxes.toSorted((a, b) => a.middle[1] - b.middle[1]);
  const doubled = new Set<(typeof boxes)[number]>();
  sorted.forEach((box, index) => {
    for (let at = index + 1; at < sorted.length; at++) {
      const other = sorted[at] as typeof box;
      if (other.middle[1] - box.middle[1] >= box.reach) break;
      const shared = () =>
        Math.min(shareInside(box.upright, other.upright), shareInside(other.upright, box.upright));
      if (distance(box.middle, other.middle) < box.reach && shared() > MIN_SHARED)
        doubled.add(box).add(other);
    }
  });
  return doubled;
}
