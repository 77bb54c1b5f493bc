import { Group, Text } from "@mantine/core";
import { defineMessages } from "../i18n/i18n";

const t = defineMessages({
  lines: ["One box for each whole line.", "每一整行画一个框。"],
  phrases: ["Split lines at gaps beside Chinese text.", "在汉字旁的空隙处断开。"],
  words: ["Split lines at every space.", "在每个空格处断开。"],
});

/** The example's words, each with its left edge and width. */
const WORDS = [
  ["面馆", 8, 28],
  ["OPEN", 50, 36],
  ["24h", 96, 24],
] as const;
/** The left and the right edge of each box. */
const BOXES = {
  lines: [[5, 123]],
  phrases: [
    [5, 39],
    [47, 123],
  ],
  words: WORDS.map(([, left, width]) => [left - 3, left + width + 3] as const),
} as const;

type Unit = keyof typeof BOXES;
export const UNITS = Object.keys(BOXES) as Unit[];

export function ruleOf(unit: Unit): string {
  return t(unit);
}

export function UnitPicture({ unit }: { unit: Unit }) {
  return (
    <svg viewBox="0 0 128 30" width={128} aria-hidden="true" style={{ maxWidth: "100%", flex: "none" }}>
      {WORDS.map(([word, left, width]) => (
        <text
          key={word}
          x={left}
          y={20}
          fontSize={14}
          textLength={width}
          lengthAdjust="spacingAndGlyphs"
          fill="currentColor"
        >
          {word}
        </text>
      ))}
      {BOXES[unit].map(([left, right]) => (
        <rect
          key={left}
          x={left}
          y={4}
          width={right - left}
          height={22}
          rx={2}
          fill="none"
          stroke="var(--mantine-primary-color-filled)"
          strokeWidth={1.5}
        />
      ))}
    </svg>
  );
}

/** Tells annotators and reviewers where the project's labels split a line. */
export function UnitRule({ unit }: { unit?: Unit | "" }) {
  return (
    unit && (
      <Group mb="sm">
        <UnitPicture unit={unit} />
        <Text>{ruleOf(unit)}</Text>
      </Group>
    )
  );
}
