import "./faults.css";
import { type ReactNode, useEffect, useRef } from "react";
import type { Api } from "../api/client";
import { term } from "../i18n/terms";
import { describeFault, type MatchedFault } from "./faults";
import { t } from "./messages";

interface NoteProps {
  faults: MatchedFault[];
  /** The index of the selected line, whose faults are scrolled into view. */
  selected?: number | null;
}

/** Lists an earlier round's faults with their full remarks, which a line's row has to truncate. */
export function FaultNote({ faults, selected = null, children }: NoteProps & { children: ReactNode }) {
  const note = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (selected !== null)
      note.current?.querySelector("[data-selected]")?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div ref={note} className="fault-note" role="note" tabIndex={0}>
      {children}
      {faults.map((fault) => (
        <p
          key={faults.indexOf(fault)}
          data-selected={(selected !== null && fault.place === selected) || undefined}
        >
          {fault.text && `${fault.text} – `}
          {describeFault(fault)}
        </p>
      ))}
    </div>
  );
}

export function describeSendBack({ by, remark }: Api["SentBack"]): string {
  return `${t("sentBack", { by })} ${remark}`;
}

interface ReworkProps extends NoteProps {
  round: number;
  /** The number of faults, if they are listed elsewhere. */
  count?: number;
  sentBack?: Api["SentBack"] | null;
}

/** Explains why a task was returned for rework. */
export function ReworkNote({ round, count, sentBack, ...note }: ReworkProps) {
  if (round < 2) return null;
  const marked = count ?? note.faults.length;
  return (
    <FaultNote {...note}>
      <b>
        {t("returned")} · {term("round", { number: round })}.
      </b>{" "}
      {sentBack
        ? describeSendBack(sentBack)
        : marked
          ? t("returnedFaults", { count: marked })
          : t("returnedWhole")}
    </FaultNote>
  );
}
