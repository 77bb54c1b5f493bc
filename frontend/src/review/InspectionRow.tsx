import { TextInput } from "@mantine/core";
import { useMemo } from "react";
import type { Api } from "../api/client";
import { bounds, corners } from "../geometry/points";
import { faultName, term } from "../language/terms";
import { Crop } from "../photo/Crop";
import type { Look, Mark } from "../photo/marks";
import type { Photo } from "../photo/photo";
import { LineState } from "../work/LineState";
import { t } from "./words";

export interface Entry {
  mark: Mark;
  /** Its index in the label; null for a line that the label missed. */
  line: number | null;
  fault: Api["FaultKind"] | null;
  remark: string;
}

interface Props {
  photo: Photo;
  entry: Entry;
  kinds: Api["FaultKind"][];
  number: number;
  top: number;
  chosen: boolean;
  choose(): void;
  change(fields: Partial<Entry>): void;
}

export function InspectionRow({ photo, entry, kinds, number, top, chosen, choose, change }: Props) {
  const { mark, line, fault, remark } = entry;
  const look = fault ? "wrong" : (mark.look as Look);
  const points = useMemo(
    () => mark.points && (mark.rough ? corners(bounds(mark.points)) : mark.points),
    [mark],
  );
  const text = line === null ? faultName("missed") : mark.illegible ? term("illegible") : mark.text;
  return (
    <li className="line" style={{ top }} aria-current={chosen} data-look={look} onPointerDown={choose}>
      <LineState look={look} number={number} />
      <div className="line-top">
        {points && <Crop photo={photo} points={points} text={mark.rough ? "" : mark.text} />}
        {fault && (
          <TextInput
            size="xs"
            flex="1 0 45%"
            aria-label={t("remarkOn", { number })}
            placeholder={t("remark")}
            autoFocus={chosen}
            value={remark}
            maxLength={500}
            onChange={(event) => change({ remark: event.target.value })}
          />
        )}
      </div>
      <div className="line-text" title={text} data-dimmed={line === null || mark.illegible || undefined}>
        {mark.look === "rejected" ? (
          <>
            {term("rejected")}: <s>{text}</s>
          </>
        ) : (
          text
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter stays the verdict's key */}
      <div className="line-buttons" onMouseDown={(event) => event.preventDefault()}>
        {(line === null ? (["missed"] as const) : kinds).map((kind, index) => (
          <button
            key={kind}
            type="button"
            title={`${faultName(kind)} (${line === null ? "M" : index + 1})`}
            aria-pressed={fault === kind}
            onClick={() => change({ fault: fault === kind ? null : kind })}
          >
            {chosen && line !== null && `${index + 1} `}
            {t(kind)}
          </button>
        ))}
      </div>
    </li>
  );
}
