import { Text } from "@mantine/core";
import type { Api } from "../api/client";
import { faultName, term } from "../language/terms";
import { t } from "./words";

export function remarkOf(fault: Api["Fault"]): string {
  const name = fault.correction ? t("corrected", { fault: faultName(fault.kind) }) : faultName(fault.kind);
  return fault.remark ? `${name}: ${fault.remark}` : name;
}

/** Why a task came back, with the faults that have no line on the page to stand beside. */
export function Returned({ assignment, listed }: { assignment: Api["Assignment"]; listed: Api["Fault"][] }) {
  const { round, faults, returned } = assignment;
  if (round < 2) return null;
  const labels = returned?.lines ?? returned?.keywords ?? [];
  return (
    <Text
      component="div"
      role="note"
      size="sm"
      px="sm"
      py={8}
      bg="#fff4d6"
      mah="30%"
      style={{ overflowY: "auto", flex: "none" }}
    >
      <b>
        {t("returned")} · {term("round", { number: round })}.
      </b>{" "}
      {faults.length ? t("returnedFaults", { count: faults.length }) : t("returnedWhole")}
      {listed.map((fault) => (
        <Text key={faults.indexOf(fault)} inherit c="var(--wrong)">
          {fault.line != null && `${labels[fault.line]?.text ?? ""} – `}
          {remarkOf(fault)}
        </Text>
      ))}
    </Text>
  );
}
