import "./faults.css";
import { type ReactNode, useEffect, useRef } from "react";
import { term } from "../language/terms";
import { type PlacedFault, remarkOf } from "./faults";
import { t } from "./words";

interface NoteProps {
  faults: PlacedFault[];
  /** The index of the chosen line, whose faults are scrolled to. */
  chosen?: number | null;
}

/** An earlier round's faults with their whole remarks, under a heading. A row has room only for the start. */
export function FaultNote({ faults, chosen = null, children }: NoteProps & { children: ReactNode }) {
  const note = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (chosen !== null) note.current?.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div ref={note} className="fault-note" role="note" tabIndex={0}>
      {children}
      {faults.map((fault) => (
        <p key={faults.indexOf(fault)} data-chosen={(chosen !== null && fault.place === chosen) || undefined}>
          {fault.text && `${fault.text} – `}
          {remarkOf(fault)}
        </p>
      ))}
    </div>
  );
}

/** Why a task came back. `count` is the number of faults, if they are shown elsewhere. */
export function Returned({ round, count, ...note }: NoteProps & { round: number; count?: number }) {
  if (round < 2) return null;
  const marked = count ?? note.faults.length;
  return (
    <FaultNote {...note}>
      <b>
        {t("returned")} · {term("round", { number: round })}.
      </b>{" "}
      {marked ? t("returnedFaults", { count: marked }) : t("returnedWhole")}
    </FaultNote>
  );
}
