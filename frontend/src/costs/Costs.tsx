import { Alert, Anchor, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Api, answer, api, inProject } from "../api/client";
import { count, day, decimal, duration, money, percent } from "../language/formats";
import { term } from "../language/terms";
import { Progress } from "../projects/Progress";
import type { SectionProps } from "../projects/section";
import { Loaded } from "../shell/feedback";
import { Figure, Panel, Row, Rows } from "../shell/Panel";
import { Days } from "./Days";
import { Hours } from "./Hours";
import { Savings } from "./Savings";
import { t } from "./words";

interface Props {
  project: Api["Project"];
  board: Api["Dashboard"];
}

function hours(seconds: number): string {
  return decimal(seconds / 3600, seconds < 36_000 ? 2 : 0);
}

/** It counts what the limit counts, and reaches 100% only when work has stopped. */
function usedShare({ spent, committed, out_of_budget }: Api["Dashboard"], budget: string): number {
  const share = Number(budget) ? (Number(spent) + Number(committed)) / Number(budget) : Number(out_of_budget);
  return out_of_budget ? share : Math.min(share, 0.99);
}

export default function Costs({ project }: SectionProps) {
  const dashboard = useQuery({
    queryKey: ["dashboard", project.id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/dashboard", inProject(project.id))),
  });
  return (
    <Loaded of={dashboard}>
      {(board) => (
        <>
          {board.unpriced_seconds > 0 && (
            <Alert color="yellow">
              {t("unpriced", { time: duration(board.unpriced_seconds) })}{" "}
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
          <Days {...{ project, board }} />
          <UnitCosts {...{ project, board }} />
          <Savings project={project} />
          <Hours projectId={project.id} />
        </>
      )}
    </Loaded>
  );
}

function Summary({ project: { budget }, board }: Props) {
  const { currency, backlog } = board;
  const spent = [
    Number(board.committed) && t("committed", { amount: money(board.committed, currency) }),
    budget
      ? t(Number(board.committed) ? "togetherOfBudget" : "ofBudget", {
          share: percent(usedShare(board, budget), 0),
          budget: money(budget, currency),
        })
      : t("noBudget"),
  ];
  const waiting = [
    t("backlogNote", backlog),
    backlog.seconds && t("backlogTime", { hours: hours(backlog.seconds) }),
    backlog.oldest_hours !== null && t("backlogAge", { hours: decimal(backlog.oldest_hours) }),
  ];
  return (
    <Panel title={t("summary")}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Figure name={t("manHours")} value={hours(board.seconds)} note={t("activeOnly")} />
        <Figure
          name={t("spent")}
          value={money(board.spent, currency)}
          note={spent.filter(Boolean).join(" · ")}
        />
        <Figure
          name={t("reworkShare")}
          value={board.rework_share === null ? "–" : percent(board.rework_share)}
          note={t("reworkNote", { amount: money(board.rework_cost, currency) })}
        />
        <Figure
          name={t("backlog")}
          value={count(backlog.images)}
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
    <Panel title={t("forecast")} about={t("forecastAbout", { count: count(forecast.images) })}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Figure
          name={t("endDay")}
          value={forecast.end_day ? day(forecast.end_day) : "–"}
          note={forecast.seconds_a_day ? t("pace", { hours: hours(forecast.seconds_a_day) }) : t("noPace")}
        />
        <Figure name={t("hoursLeft")} value={hours(forecast.seconds)} note={t("withRework")} />
        <Figure
          name={t("totalCost")}
          value={money(forecast.total_cost, currency)}
          note={t(over ? "overBudget" : "toCome", { amount: money(forecast.cost_to_come, currency) })}
        />
      </SimpleGrid>
      {forecast.assumed && <Text size="sm">{t("assumed")}</Text>}
    </Panel>
  );
}

function UnitCosts({ board: { kinds, currency } }: Props) {
  const seconds = (value: number | null) => (value === null ? "–" : decimal(value));
  const cost = (value: number | null) => (value === null ? "–" : money(value, currency, 3));
  const columns = [
    "acceptedImages",
    "secondsPerImage",
    "paper",
    "secondsPerLine",
    "costPerImage",
    "costPerLine",
  ] as const;
  return (
    <Panel title={t("unitCosts")} about={t("unitCostsAbout")}>
      <Rows head={[term("kind"), ...columns.map((name) => t(name))]}>
        {kinds
          .filter(({ images, paper_seconds }) => images || paper_seconds)
          .map((one) => (
            <Row
              key={one.kind}
              cells={[
                term(one.kind),
                count(one.images),
                ...[one.seconds_per_image, one.paper_seconds, one.seconds_per_line].map(seconds),
                ...[one.cost_per_image, one.cost_per_line].map(cost),
              ]}
            />
          ))}
      </Rows>
    </Panel>
  );
}
