import "./doubts.css";
import { Fragment } from "react";
import { once } from "../work/keys";
import { type Choice, choicesOf } from "./doubts";
import type { Line } from "./line";
import { t } from "./words";

/** Lies behind the field, in the same type, and marks the doubtful characters. */
export function DoubtMarks({ line }: { line: Line }) {
  const doubtful = new Set(line.doubts.map(({ index }) => index));
  return (
    <div className="line-text doubt-marks" aria-hidden>
      {[...line.text].map((character, index) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: a character is its place
        doubtful.has(index) ? <mark key={index}>{character}</mark> : character,
      )}
    </div>
  );
}

export function Alternatives({ line, pick }: { line: Line; pick(choice: Choice): void }) {
  const choices = choicesOf(line.doubts);
  const characters = [...line.text];
  return (
    <div className="alternatives">
      {choices.map((choice, place) => {
        const label = t("replace", { from: characters[choice.index], to: choice.character });
        return (
          <Fragment key={`${choice.index}${choice.character}`}>
            {choice.index !== choices[place - 1]?.index && <mark>{characters[choice.index]}</mark>}
            <button
              type="button"
              tabIndex={-1}
              data-key={place + 1}
              aria-label={label}
              title={`${label} (Alt+${place + 1})`}
              onClick={once(() => pick(choice))}
            >
              {choice.character}
            </button>
          </Fragment>
        );
      })}
    </div>
  );
}
