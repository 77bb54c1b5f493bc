import { Alert, Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { count, duration, money } from "../language/formats";
import { term } from "../language/terms";
import { language } from "../language/words";
import { Loaded, Problem } from "../shell/feedback";
import { Panel, Row, Rows } from "../shell/Panel";
import { ClosePeriod, described } from "./ClosePeriod";
import { type Days, usePayroll } from "./queries";
import { t } from "./words";

export function Payroll({ project }: { project: Api["Project"] }) {
  const [days, setDays] = useState<Days>({});
  const periods =
    useQuery({
      queryKey: ["periods", project.id],
      queryFn: () => answer(api.GET("/api/projects/{project_id}/periods", inProject(project.id))),
    }).data ?? [];
  const payroll = usePayroll(project.id, days);
  const show = ({ first_day, last_day }: Days) => setDays({ first_day, last_day });
  const closed = periods.find((one) => one.first_day === days.first_day && one.last_day === days.last_day);
  const shown = payroll.data;
  const dayField = (name: keyof Days, label: string) => (
    <TextInput
      type="date"
      label={label}
      value={days[name] ?? shown?.[name] ?? ""}
      onChange={(event) => setDays({ ...days, [name]: event.target.value })}
    />
  );
  return (
    <Panel title={t("payroll")} about={t("payrollAbout")}>
      <Group align="end">
        <NativeSelect
          label={t("period")}
          value={closed?.first_day ?? (days.first_day ? "other" : "")}
          data={[
            { value: "", label: t("openPeriod") },
            ...periods.map((one) => ({
              value: one.first_day,
              label: t("closedPeriod", described(one, project.currency)),
            })),
            { value: "other", label: t("otherDays"), disabled: true },
          ]}
          onChange={({ target }) => show(periods.find(({ first_day }) => first_day === target.value) ?? {})}
        />
        {dayField("first_day", t("firstDay"))}
        {dayField("last_day", t("lastDay"))}
      </Group>
      {payroll.isError && payroll.data && <Problem error={payroll.error} />}
      <Loaded of={payroll}>
        {(owed) => (
          <>
            {owed.unpriced && <Alert color="yellow">{t("unpricedPay")}</Alert>}
            <Lines owed={owed} />
            <Group>
              {["xlsx", "csv"].map((format) => {
                const query = {
                  format,
                  first_day: owed.first_day,
                  last_day: owed.last_day,
                  language: language(),
                };
                const href = `/api/projects/${project.id}/payroll/file?${new URLSearchParams(query)}`;
                return (
                  <Button key={format} component="a" href={href} download variant="default">
                    {t("download", { format: format.toUpperCase() })}
                  </Button>
                );
              })}
              <ClosePeriod
                project={project}
                shown={{
                  first_day: days.first_day || owed.first_day,
                  last_day: days.last_day || owed.last_day,
                }}
                closedUntil={periods[0]?.last_day}
                onClosed={show}
              />
            </Group>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Lines({ owed: { people, lines, total, currency } }: { owed: Api["Payroll"] }) {
  const sum = (name: string, amount: string) => (
    <Row key={`${name} sum`} strong cells={[name, "", "", "", "", money(amount, currency)]} />
  );
  const rows = people.flatMap(({ user_id, username, amount }) => [
    sum(username, amount),
    ...lines
      .filter((line) => line.user_id === user_id)
      .map((line, index) => (
        <Row
          // biome-ignore lint/suspicious/noArrayIndexKey: two adjustments may be alike
          key={`${user_id} ${index}`}
          cells={[
            "",
            line.reason ? `${term(line.activity)}: ${line.reason}` : term(line.activity),
            line.milliseconds ? duration(line.milliseconds / 1000) : "",
            line.items ? count(line.items) : "",
            line.rate && line.per
              ? `${money(line.rate, currency, 4)} ${t(line.per)}`
              : line.activity !== "adjustment" && t("noRate"),
            money(line.amount, currency),
          ]}
        />
      )),
  ]);
  return (
    <Rows
      head={[term("person"), term("activity"), t("time"), t("items"), t("rate"), t("amount")]}
      empty={t("nothingOwed")}
    >
      {rows.length ? [...rows, sum(term("total"), total)] : []}
    </Rows>
  );
}
