import "./doubts.css";
import { Fragment } from "react";
import { singleClick } from "../work/shortcuts";
import { type Alternative, listAlternatives } from "./doubts";
import type { Line } from "./line";
import { t } from "./messages";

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

export function Alternatives({ line, pick }: { line: Line; pick(choice: Alternative): void }) {
  const choices = listAlternatives(line.doubts);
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
              onClick={singleClick(() => pick(choice))}
            >
              {choice.character}
            </button>
          </Fragment>
        );
      })}
    </div>
  );
}
