import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { COLOURS } from "../charts/colours";
import { formatCount, formatDecimal, formatDuration, formatMoney } from "../i18n/formats";
import { term } from "../i18n/terms";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { ACTIVITIES, t } from "./messages";

export function HoursByPerson({ projectId }: { projectId: number }) {
  const hours = useQuery({
    queryKey: ["hours", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/hours", projectParams(projectId))),
  });
  return (
    <Panel title={t("hours")}>
      <QueryResult of={hours}>{(report) => <HoursTable report={report} />}</QueryResult>
    </Panel>
  );
}

function HoursTable({ report }: { report: Api["Hours"] }) {
  const maxSeconds = Math.max(...report.rows.map(({ seconds }) => seconds), 1);
  const time = (seconds: number) => [formatDuration(seconds), formatDecimal(seconds / 3600, 2)];
  const cost = (amount: string) => formatMoney(amount, report.currency);
  const rows = report.rows.map(({ username, activity, seconds, items, cost: amount }) => {
    const bar = {
      width: `${(100 * seconds) / maxSeconds}%`,
      background: COLOURS[ACTIVITIES.indexOf(activity)],
    };
    return (
      <DataRow
        key={`${username} ${activity}`}
        cells={[
          username,
          term(activity),
          <div key="bar" style={{ ...bar, minWidth: 2, height: 12, borderRadius: 3 }} />,
          ...time(seconds),
          formatCount(items),
          cost(amount),
        ]}
      />
    );
  });
  if (Number(report.adjustments))
    rows.push(
      <DataRow
        key="adjustments"
        cells={["", term("adjustment"), "", "", "", "", cost(report.adjustments)]}
      />,
    );
  const total = (
    <DataRow
      key="total"
      strong
      cells={[term("total"), "", "", ...time(report.seconds), "", cost(report.cost)]}
    />
  );
  return (
    <DataTable
      head={[term("person"), term("activity"), t("share"), t("time"), t("manHours"), t("items"), t("cost")]}
      empty={t("noHours")}
    >
      {rows.length ? [...rows, total] : []}
    </DataTable>
  );
}
