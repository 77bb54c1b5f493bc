import { TextInput } from "@mantine/core";
import { useMemo } from "react";
import type { Api } from "../api/client";
import { bounds, corners } from "../geometry/points";
import { faultName, term } from "../language/terms";
import { Crop } from "../photo/Crop";
import type { Look } from "../photo/marks";
import type { Photo } from "../photo/photo";
import { leaveField, once } from "../work/keys";
import { LineState } from "../work/LineState";
import { adopted, correctionOf, type Entry, FAULTS, takesText, toggled } from "./entries";
import { t } from "./words";

interface Props {
  photo: Photo;
  entry: Entry;
  kind: Api["TaskKind"];
  queue: Api["ReviewQueueName"];
  number: number;
  top: number;
  chosen: boolean;
  /** What the review before said of this line. */
  earlier: string;
  choose(): void;
  change(entry: Entry): void;
}

export function InspectionRow({
  photo,
  entry,
  kind,
  queue,
  number,
  top,
  chosen,
  earlier,
  choose,
  change,
}: Props) {
  const { original, line, fault, remark, proposal } = entry;
  const look = fault ? (correctionOf(entry, kind) ? "edited" : "wrong") : (original.look as Look);
  const points = useMemo(
    () => entry.points && (original.rough ? corners(bounds(entry.points)) : entry.points),
    [entry.points, original.rough],
  );
  const toggle = (name: Api["FaultKind"]) => change(toggled(entry, name));
  const typing = takesText(entry, kind);
  const text = line === null ? t("notInLabel") : original.illegible ? term("illegible") : original.text;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys choose a row
    <li
      className="line"
      style={{ top }}
      aria-current={chosen}
      data-look={look}
      onFocus={choose}
      onClick={({ currentTarget }) => {
        if (!currentTarget.contains(document.activeElement)) leaveField();
        choose();
      }}
    >
      <LineState look={look} number={number} />
      <div className="line-top">
        {points && <Crop photo={photo} points={points} text={original.rough ? "" : original.text} />}
        {!fault && proposal && (
          <button
            type="button"
            className="line-proposal"
            title={`${t("adopt")} (A)`}
            aria-pressed={false}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => change(adopted(entry))}
          >
            <small>{t(`${queue}Says`)}</small> {proposal.correction?.text ?? t(`${proposal.kind}Proposed`)}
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
      </div>
      {typing ? (
        <input
          className="line-text line-correction"
          aria-label={t("correctionOf", { number })}
          placeholder={t("correction")}
          // biome-ignore lint/a11y/noAutofocus: marking wrong text is the request to retype it
          autoFocus={chosen && fault !== "box"}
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
          {original.look === "rejected" && `${term("rejected")}: `}
          {original.look === "rejected" || fault === "extra" ? <s>{text}</s> : text}
        </div>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter stays the verdict's key */}
      <div className="line-buttons" onMouseDown={(event) => event.preventDefault()}>
        {(line === null ? (["missed"] as const) : FAULTS[kind]).map((name, index) => (
          <button
            key={name}
            type="button"
            title={`${faultName(name)} (${index + 1})`}
            aria-pressed={fault === name}
            data-fault
            // Clearing a missed line takes its row away.
            onClick={name === "missed" ? once(() => toggle(name)) : () => toggle(name)}
          >
            <kbd aria-hidden>{index + 1}</kbd>
            {t(name)}
          </button>
        ))}
      </div>
    </li>
  );
}
