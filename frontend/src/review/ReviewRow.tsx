import { TextInput } from "@mantine/core";
import { useMemo } from "react";
import type { Api } from "../api/client";
import { describeValues, type FieldSet } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import { bounds, corners } from "../geometry/points";
import { faultName, term } from "../i18n/terms";
import { LineCrop } from "../photo/LineCrop";
import type { Photo } from "../photo/photo";
import type { Appearance } from "../photo/shapes";
import { LineStatus } from "../work/LineStatus";
import { blurFocusedElement, singleClick } from "../work/shortcuts";
import {
  applyProposal,
  correctionOf,
  faultKinds,
  needsTextInput,
  type ReviewEntry,
  toggleFault,
} from "./entries";
import { t } from "./messages";

export const REVIEW_ROW_HEIGHT = 94;

interface Props {
  photo: Photo;
  entry: ReviewEntry;
  fieldSet: FieldSet;
  kind: Api["TaskKind"];
  queue: Api["ReviewQueueName"];
  number: number;
  top: number;
  selected: boolean;
  /** The previous review's remarks on this line. */
  earlier: string;
  select(): void;
  change(entry: ReviewEntry): void;
}

export function ReviewRow({
  photo,
  entry,
  fieldSet,
  kind,
  queue,
  number,
  top,
  selected,
  earlier,
  select,
  change,
}: Props) {
  const { original, line, fault, remark, proposal } = entry;
  const appearance = fault
    ? correctionOf(entry, kind)
      ? "edited"
      : "wrong"
    : (original.appearance as Appearance);
  const points = useMemo(
    () => entry.points && (original.rough ? corners(bounds(entry.points)) : entry.points),
    [entry.points, original.rough],
  );
  const toggle = (name: Api["FaultKind"]) => change(toggleFault(entry, name));
  const proposedValues = describeValues(fieldSet.all, proposal?.correction?.fields)
    .map(({ name }) => name)
    .join(", ");
  const typing = needsTextInput(entry, kind);
  const text =
    line === null
      ? t(entry.ofPhoto ? "ofPhoto" : "notInLabel")
      : original.illegible
        ? term("illegible")
        : original.text;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys select a row
    <li
      className="line review-line"
      style={{ top }}
      aria-current={selected}
      data-appearance={appearance}
      onFocus={select}
      onClick={({ currentTarget }) => {
        if (!currentTarget.contains(document.activeElement)) blurFocusedElement();
        select();
      }}
    >
      <LineStatus appearance={appearance} number={number} />
      <div className="line-top">
        {points && <LineCrop photo={photo} points={points} text={original.rough ? "" : original.text} />}
        {!fault && proposal && (
          <button
            type="button"
            className="line-proposal"
            title={`${t("adopt")} (A)`}
            aria-pressed={false}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => change(applyProposal(entry))}
          >
            <small>{t(queue === "conflict" ? "conflictSays" : "suspiciousSays")}</small>{" "}
            {proposal.correction?.text ??
              (proposedValues ||
                t(proposal.correction?.illegible ? "illegibleProposed" : `${proposal.kind}Proposed`))}
          </button>
        )}
        {!fault && !proposal && earlier && (
          <span className="line-remark">{t("earlier", { remarks: earlier })}</span>
        )}
        {fault && (
          <TextInput
            size="xs"
            flex="1 0 45%"
            aria-label={t("remarkOn", { number })}
            placeholder={t("remark")}
            value={remark}
            maxLength={500}
            onChange={(event) => change({ ...entry, remark: event.target.value })}
          />
        )}
        <ValueChips fieldSet={fieldSet} of={entry} />
      </div>
      {typing ? (
        <input
          className="line-text line-correction"
          aria-label={t("correctionOf", { number })}
          placeholder={t("correction")}
          // biome-ignore lint/a11y/noAutofocus: marking wrong text is the request to retype it
          autoFocus={selected && fault !== "box"}
          autoComplete="off"
          spellCheck={false}
          value={entry.text}
          maxLength={1000}
          onChange={(event) => change({ ...entry, text: event.target.value })}
        />
      ) : (
        <div
          className="line-text"
          title={text}
          data-dimmed={line === null || original.illegible || undefined}
        >
          {original.appearance === "rejected" && `${term("rejected")}: `}
          {original.appearance === "rejected" || fault === "extra" ? <s>{text}</s> : text}
        </div>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: keeps the focus off the buttons, so that Enter still submits */}
      <div className="line-buttons" onMouseDown={(event) => event.preventDefault()}>
        {faultKinds(kind, fieldSet, entry).map((name, index) => (
          <button
            key={name}
            type="button"
            title={`${faultName(name)} (${index + 1})`}
            aria-pressed={fault === name}
            data-fault
            // Clearing a missed line removes its row, so a double click would hit the next one.
            onClick={name === "missed" ? singleClick(() => toggle(name)) : () => toggle(name)}
          >
            <kbd aria-hidden>{index + 1}</kbd>
            {t(name)}
          </button>
        ))}
      </div>
    </li>
  );
}
