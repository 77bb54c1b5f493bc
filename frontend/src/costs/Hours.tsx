import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { COLOURS } from "../charts/colours";
import { count, decimal, duration, money } from "../language/formats";
import { term } from "../language/terms";
import { Loaded } from "../shell/feedback";
import { Panel, Row, Rows } from "../shell/Panel";
import { ACTIVITIES, t } from "./words";

export function Hours({ projectId }: { projectId: number }) {
  const hours = useQuery({
    queryKey: ["hours", projectId],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/hours", inProject(projectId))),
  });
  return (
    <Panel title={t("hours")}>
      <Loaded of={hours}>{(report) => <Table report={report} />}</Loaded>
    </Panel>
  );
}

function Table({ report }: { report: Api["Hours"] }) {
  const most = Math.max(...report.rows.map(({ seconds }) => seconds), 1);
  const time = (seconds: number) => [duration(seconds), decimal(seconds / 3600, 2)];
  const cost = (amount: string) => money(amount, report.currency);
  const rows = report.rows.map(({ username, activity, seconds, items, cost: amount }) => {
    const bar = { width: `${(100 * seconds) / most}%`, background: COLOURS[ACTIVITIES.indexOf(activity)] };
    return (
      <Row
        key={`${username} ${activity}`}
        cells={[
          username,
          term(activity),
          <div key="bar" style={{ ...bar, minWidth: 2, height: 12, borderRadius: 3 }} />,
          ...time(seconds),
          count(items),
          cost(amount),
        ]}
      />
    );
  });
  if (Number(report.adjustments))
    rows.push(
      <Row key="adjustments" cells={["", term("adjustment"), "", "", "", "", cost(report.adjustments)]} />,
    );
  const total = (
    <Row key="total" strong cells={[term("total"), "", "", ...time(report.seconds), "", cost(report.cost)]} />
  );
  return (
    <Rows
      head={[term("person"), term("activity"), t("share"), t("time"), t("manHours"), t("items"), t("cost")]}
      empty={t("noHours")}
    >
      {rows.length ? [...rows, total] : []}
    </Rows>
  );
}
