import { Alert, Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { formatCount, formatDuration, formatMoney } from "../i18n/formats";
import { language } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { ClosePeriod, formatPeriod } from "./ClosePeriod";
import { t } from "./messages";
import { type DateRange, usePayroll } from "./queries";

export function Payroll({ project }: { project: Api["Project"] }) {
  const [days, setDays] = useState<DateRange>({});
  const periods =
    useQuery({
      queryKey: ["periods", project.id],
      queryFn: () => unwrap(api.GET("/api/projects/{project_id}/periods", projectParams(project.id))),
    }).data ?? [];
  const payroll = usePayroll(project.id, days);
  const show = ({ first_day, last_day }: DateRange) => setDays({ first_day, last_day });
  const closed = periods.find((one) => one.first_day === days.first_day && one.last_day === days.last_day);
  const shown = payroll.data;
  const dayField = (name: keyof DateRange, label: string) => (
    <TextInput
      type="date"
      label={label}
      value={days[name] ?? shown?.[name] ?? ""}
      onChange={(event) => setDays({ ...days, [name]: event.target.value })}
    />
  );
  return (
    <Panel title={t("payroll")} description={t("payrollAbout")}>
      <Group align="end">
        <NativeSelect
          label={t("period")}
          value={closed?.first_day ?? (days.first_day ? "other" : "")}
          data={[
            { value: "", label: t("openPeriod") },
            ...periods.map((one) => ({
              value: one.first_day,
              label: t("closedPeriod", formatPeriod(one, project.currency)),
            })),
            { value: "other", label: t("otherDays"), disabled: true },
          ]}
          onChange={({ target }) => show(periods.find(({ first_day }) => first_day === target.value) ?? {})}
        />
        {dayField("first_day", t("firstDay"))}
        {dayField("last_day", t("lastDay"))}
      </Group>
      {payroll.isError && payroll.data && <ErrorAlert error={payroll.error} />}
      <QueryResult of={payroll}>
        {(owed) => (
          <>
            {owed.unpriced && <Alert color="yellow">{t("unpricedPay")}</Alert>}
            <PayrollTable owed={owed} />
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
      </QueryResult>
    </Panel>
  );
}

function PayrollTable({ owed: { people, lines, total, currency } }: { owed: Api["Payroll"] }) {
  const sum = (name: string, amount: string) => (
    <DataRow key={`${name} sum`} strong cells={[name, "", "", "", "", formatMoney(amount, currency)]} />
  );
  const rows = people.flatMap(({ user_id, username, amount }) => [
    sum(username, amount),
    ...lines
      .filter((line) => line.user_id === user_id)
      .map((line, index) => (
        <DataRow
          // biome-ignore lint/suspicious/noArrayIndexKey: two adjustments may be identical
          key={`${user_id} ${index}`}
          cells={[
            "",
            line.reason ? `${term(line.activity)}: ${line.reason}` : term(line.activity),
            line.milliseconds ? formatDuration(line.milliseconds / 1000) : "",
            line.items ? formatCount(line.items) : "",
            line.rate && line.per
              ? `${formatMoney(line.rate, currency, 4)} ${t(line.per)}`
              : line.activity !== "adjustment" && t("noRate"),
            formatMoney(line.amount, currency),
          ]}
        />
      )),
  ]);
  return (
    <DataTable
      head={[term("person"), term("activity"), t("time"), t("items"), t("rate"), t("amount")]}
      empty={t("nothingOwed")}
    >
      {rows.length ? [...rows, sum(term("total"), total)] : []}
    </DataTable>
  );
}
