import { Alert, Anchor, SimpleGrid, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Api } from "../api/client";
import {
  formatCount,
  formatDate,
  formatDecimal,
  formatDuration,
  formatMoney,
  formatPercent,
} from "../i18n/formats";
import { term } from "../i18n/terms";
import { Progress } from "../projects/Progress";
import { useDashboard } from "../projects/queries";
import type { SectionProps } from "../projects/section";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel, Statistic } from "../shell/Panel";
import { DailyCharts } from "./DailyCharts";
import { HoursByPerson } from "./HoursByPerson";
import { t } from "./messages";
import { PrefillSavings } from "./PrefillSavings";

interface Props {
  project: Api["Project"];
  board: Api["Dashboard"];
}

function formatHours(seconds: number): string {
  return formatDecimal(seconds / 3600, seconds < 36_000 ? 2 : 0);
}

/** Return the share of the budget that is spent or committed. It reaches 100% only once the limit stops work. */
function budgetShareUsed({ spent, committed, out_of_budget }: Api["Dashboard"], budget: string): number {
  const share = Number(budget) ? (Number(spent) + Number(committed)) / Number(budget) : Number(out_of_budget);
  return out_of_budget ? share : Math.min(share, 0.99);
}

export default function Costs({ project }: SectionProps) {
  const dashboard = useDashboard(project.id);
  return (
    <QueryResult of={dashboard}>
      {(board) => (
        <>
          {board.unpriced_seconds > 0 && (
            <Alert color="yellow">
              {t("unpriced", { time: formatDuration(board.unpriced_seconds) })}{" "}
              <Anchor component={Link} href={`/projects/${project.id}/pay`} inherit underline="always">
                {t("setRates")}
              </Anchor>
            </Alert>
          )}
          {board.out_of_budget && (
            <Alert color="red">
              {t("outOfBudget")}{" "}
              <Anchor component={Link} href={`/projects/${project.id}/settings`} inherit underline="always">
                {t("raiseBudget")}
              </Anchor>
            </Alert>
          )}
          <Summary {...{ project, board }} />
          <Progress projectId={project.id} />
          <Forecast {...{ project, board }} />
          <DailyCharts {...{ project, board }} />
          <UnitCosts {...{ project, board }} />
          <PrefillSavings project={project} />
          <HoursByPerson projectId={project.id} />
        </>
      )}
    </QueryResult>
  );
}

function Summary({ project: { budget }, board }: Props) {
  const { currency, backlog } = board;
  const spent = [
    Number(board.committed) && t("committed", { amount: formatMoney(board.committed, currency) }),
    budget
      ? t(Number(board.committed) ? "togetherOfBudget" : "ofBudget", {
          share: formatPercent(budgetShareUsed(board, budget), 0),
          budget: formatMoney(budget, currency),
        })
      : t("noBudget"),
  ];
  const waiting = [
    t("backlogNote", backlog),
    backlog.seconds && t("backlogTime", { hours: formatHours(backlog.seconds) }),
    backlog.oldest_hours !== null && t("backlogAge", { hours: formatDecimal(backlog.oldest_hours) }),
  ];
  return (
    <Panel title={t("summary")}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Statistic name={t("manHours")} value={formatHours(board.seconds)} note={t("activeOnly")} />
        <Statistic
          name={t("spent")}
          value={formatMoney(board.spent, currency)}
          note={spent.filter(Boolean).join(" · ")}
        />
        <Statistic
          name={t("reworkShare")}
          value={board.rework_share === null ? "–" : formatPercent(board.rework_share)}
          note={t("reworkNote", { amount: formatMoney(board.rework_cost, currency) })}
        />
        <Statistic
          name={t("backlog")}
          value={formatCount(backlog.images)}
          note={waiting.filter(Boolean).join(" · ")}
        />
      </SimpleGrid>
    </Panel>
  );
}

function Forecast({ project: { budget }, board: { forecast, currency } }: Props) {
  if (!forecast.images) return null;
  const over = !!budget && Number(forecast.total_cost) > Number(budget);
  return (
    <Panel title={t("forecast")} summary={t("forecastAbout", { count: formatCount(forecast.images) })}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Statistic
          name={t("endDay")}
          value={forecast.end_day ? formatDate(forecast.end_day) : "–"}
          note={
            forecast.seconds_a_day ? t("pace", { hours: formatHours(forecast.seconds_a_day) }) : t("noPace")
          }
        />
        <Statistic name={t("hoursLeft")} value={formatHours(forecast.seconds)} note={t("withRework")} />
        <Statistic
          name={t("totalCost")}
          value={formatMoney(forecast.total_cost, currency)}
          note={t(over ? "overBudget" : "toCome", { amount: formatMoney(forecast.cost_to_come, currency) })}
        />
      </SimpleGrid>
      {forecast.assumed && <Text size="sm">{t("assumed")}</Text>}
    </Panel>
  );
}

function UnitCosts({ board: { kinds, currency } }: Props) {
  const seconds = (value: number | null) => (value === null ? "–" : formatDecimal(value));
  const cost = (value: number | null) => (value === null ? "–" : formatMoney(value, currency, 3));
  const columns = [
    "acceptedImages",
    "secondsPerImage",
    "paper",
    "secondsPerLine",
    "costPerImage",
    "costPerLine",
  ] as const;
  return (
    <Panel title={t("unitCosts")} description={t("unitCostsAbout")}>
      <DataTable head={[term("kind"), ...columns.map((name) => t(name))]}>
        {kinds
          .filter(({ images, paper_seconds }) => images || paper_seconds)
          .map((one) => (
            <DataRow
              key={one.kind}
              cells={[
                term(one.kind),
                formatCount(one.images),
                ...[one.seconds_per_image, one.paper_seconds, one.seconds_per_line].map(seconds),
                ...[one.cost_per_image, one.cost_per_line].map(cost),
              ]}
            />
          ))}
      </DataTable>
    </Panel>
  );
}
