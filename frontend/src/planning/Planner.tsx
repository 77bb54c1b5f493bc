import { Alert, Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import { count, decimal, money } from "../language/formats";
import { term } from "../language/terms";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Figure, Panel, Row, Rows } from "../shell/Panel";
import { Curve } from "./Curve";
import { t } from "./words";

const KINDS = ["full", "weak", "confirm"] as const;

export function Planner({ project, learning }: { project: Api["Project"]; learning: Api["Learning"] }) {
  const job = useJobs(project.id, "select", 1).data?.[0];
  const scoring = useJobs(project.id, "score", 1).data?.[0];
  const [query, setQuery] = useState<Record<string, string>>();
  // It is fetched again whenever a job ends, so the proposal follows the scores.
  const plan = useQuery({
    queryKey: ["plan", project.id, query],
    queryFn: () =>
      answer(
        api.GET("/api/projects/{project_id}/plan", { params: { path: { project_id: project.id }, query } }),
      ),
    enabled: !!query,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const score = useChange(() =>
    answer(api.POST("/api/projects/{project_id}/scoring", inProject(project.id))),
  );
  const create = useChange(async (body: Api["SelectionRequest"]) => {
    await answer(api.POST("/api/projects/{project_id}/selection", { ...inProject(project.id), body }));
    setQuery(undefined);
  });
  const byModel = project.random_percent !== 100;
  const propose = withFields((field) => {
    setQuery({ [field("unit")]: field("budget") });
    if (query) void plan.refetch();
    if (byModel && learning.scored < learning.free) score.mutate();
  });
  const kinds = plan.data?.kinds.filter((one) => one.images > 0);
  return (
    <Panel title={t("planner")} about={t("plannerAbout")}>
      <Curve learning={learning} plan={kinds?.length ? plan.data : undefined} />
      <form onSubmit={propose} onChange={() => setQuery(undefined)}>
        <Group align="end">
          <TextInput
            name="budget"
            type="number"
            label={t("budget")}
            min={0}
            step={0.01}
            w={140}
            required
            withAsterisk={false}
          />
          <NativeSelect
            name="unit"
            label={t("unit")}
            data={[
              { value: "hours", label: t("hours") },
              { value: "money", label: project.currency ?? "" },
            ]}
          />
          <Button type="submit" variant={plan.data ? "default" : "filled"} loading={plan.isFetching}>
            {t("propose")}
          </Button>
        </Group>
      </form>
      <Problem error={plan.error ?? create.error} />
      {kinds?.length === 0 && <Text>{t("nothing")}</Text>}
      {plan.data && !!kinds?.length && (
        <>
          <Proposal plan={{ ...plan.data, kinds }} currency={project.currency} />
          {byModel && !plan.data.unscored && <Text size="sm">{t("wellRead")}</Text>}
          {plan.data.unscored > 0 && (
            <Alert color="yellow">
              {t("unscored", { photos: count(plan.data.unscored) })}{" "}
              {scoring && unfinished(scoring) && t("scoring")}
            </Alert>
          )}
          <Button
            w="fit-content"
            loading={create.isPending}
            disabled={plan.isFetching || (job && unfinished(job))}
            onClick={() => create.mutate(plan.data.selection)}
          >
            {t("create")}
          </Button>
        </>
      )}
      {job && (
        <JobCard job={job}>
          {!unfinished(job) && "full" in job.report && <Created report={job.report} />}
        </JobCard>
      )}
    </Panel>
  );
}

function Proposal({ plan, currency }: { plan: Api["Plan"]; currency: string | undefined }) {
  const { kinds, expected_f, least_runs, budget_left } = plan;
  const sum = (name: "images" | "hours" | "cost") => kinds.reduce((all, one) => all + Number(one[name]), 0);
  const cells = (images: number, hours: number, cost: number) => [
    count(images),
    decimal(hours, 2),
    cost ? money(cost, currency) : "–",
  ];
  return (
    <>
      <Rows head={[term("kind"), t("tasks"), t("hours"), t("cost")]} narrow>
        {[
          ...kinds.map(({ kind, images, hours, cost }) => (
            <Row key={kind} cells={[term(kind), ...cells(images, hours, Number(cost))]} />
          )),
          <Row
            key="total"
            strong
            cells={[term("total"), ...cells(sum("images"), sum("hours"), sum("cost"))]}
          />,
        ]}
      </Rows>
      {budget_left !== null && sum("cost") > Number(budget_left) && (
        <Alert color="yellow">{t("overBudget", { amount: money(budget_left, currency) })}</Alert>
      )}
      {plan.takes_all_photos && <Text size="sm">{t("allPhotos")}</Text>}
      {kinds.map(({ kind, seconds_per_image, assumed }) => (
        <Text key={kind} size="sm" c="dimmed" my={-6}>
          {t(!assumed ? "timed" : kind === "confirm" ? "assumed" : "paperCosts", {
            kind: term(kind),
            seconds: decimal(seconds_per_image),
          })}
        </Text>
      ))}
      {expected_f ? (
        <Figure
          name={t("expected")}
          value={decimal(expected_f.value)}
          note={t("range", { low: decimal(expected_f.low), high: decimal(expected_f.high) })}
        />
      ) : (
        <Text size="sm">{t("tooFewRuns", { count: least_runs })}</Text>
      )}
    </>
  );
}

function Created({ report }: { report: Api["Job"]["report"] }) {
  const hours = KINDS.reduce((sum, kind) => sum + Number(report[`${kind}_hours`]), 0);
  const counts = Object.fromEntries(KINDS.map((kind) => [kind, count(Number(report[kind]))]));
  return (
    <>
      <Text size="sm">{t("created", { ...counts, hours: decimal(hours, 2) })}</Text>
      {!!report.missing && (
        <Alert color="yellow">{t("missing", { tasks: count(Number(report.missing)) })}</Alert>
      )}
    </>
  );
}
