import "./doubts.css";
import { Fragment, type ReactNode } from "react";
import { singleClick } from "../work/shortcuts";
import { difference, listChoices } from "./choices";
import type { Line } from "./line";
import { t } from "./messages";

/** Return how many of a line's other readings stand side by side. */
function columnsOf({ alternatives }: Line): number {
  return Math.min(alternatives.length, alternatives.every((text) => text.length <= 4) ? 3 : 2);
}

/** The pixels that a line's other readings add to its row. */
export function readingsHeight(line: Line): number {
  return line.alternatives.length && 2 + 34 * Math.ceil(line.alternatives.length / columnsOf(line));
}

/** Highlights low-confidence characters. It lies behind the text field and uses the same font. */
export function DoubtHighlights({ line }: { line: Line }) {
  const doubtful = new Set(line.doubts.map(({ index }) => index));
  return (
    <div className="line-text doubt-marks" aria-hidden>
      {[...line.text].map((character, index) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: a character is identified by its position
        doubtful.has(index) ? <mark key={index}>{character}</mark> : character,
      )}
    </div>
  );
}

interface Props {
  line: Line;
  pick(text: string): void;
}

/** The other readings of the whole line. They have the first number keys. */
export function OtherReadings({ line, pick }: Props) {
  const gridTemplateColumns = `repeat(${columnsOf(line)}, minmax(0, max-content))`;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: keeps the caret in its field
    <div
      className="alternatives other-readings"
      style={{ gridTemplateColumns }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {line.alternatives.map((text, place) => {
        const [before, changed, after] = difference(line.text, text);
        return (
          <ChoiceButton
            key={text}
            place={place}
            label={t("readAs", { text })}
            pressed={text === line.text}
            pick={() => pick(text)}
          >
            <span className="reading-start">
              <bdi>{before}</bdi>
            </span>
            <u>{changed}</u>
            <span>{after}</span>
          </ChoiceButton>
        );
      })}
    </div>
  );
}

/** The doubtful characters, each followed by those that can replace it. */
export function OtherCharacters({ line, pick }: Props) {
  const choices = listChoices(line);
  const characters = [...line.text];
  return (
    <div className="alternatives">
      {choices.map(
        ({ text, swap }, place) =>
          swap && (
            <Fragment key={`${swap.index}${swap.character}`}>
              {swap.index !== choices[place - 1]?.swap?.index && <mark>{characters[swap.index]}</mark>}
              <ChoiceButton
                place={place}
                label={t("replace", { from: characters[swap.index], to: swap.character })}
                pick={() => pick(text)}
              >
                {swap.character}
              </ChoiceButton>
            </Fragment>
          ),
      )}
    </div>
  );
}

interface ButtonProps {
  place: number;
  label: string;
  pressed?: boolean;
  pick(): void;
  children: ReactNode;
}

function ChoiceButton({ place, label, pressed, pick, children }: ButtonProps) {
  return (
    <button
      type="button"
      tabIndex={-1}
      data-key={place + 1}
      aria-label={label}
      aria-pressed={pressed}
      title={`${label} (Alt+${place + 1})`}
      onClick={singleClick(pick)}
    >
      {children}
    </button>
  );
}
