import { Alert, Button, Checkbox, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount, formatDecimal, formatMoney } from "../i18n/formats";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { DataRow, DataTable, Panel, Statistic } from "../shell/Panel";
import { LearningCurve } from "./LearningCurve";
import { t } from "./messages";

const KINDS = ["full", "weak", "confirm"] as const;

export function Planner({ project, learning }: { project: Api["Project"]; learning: Api["Learning"] }) {
  const job = useJobs(project.id, "select", 1).data?.[0];
  const scoring = useJobs(project.id, "score", 1).data?.[0];
  const [query, setQuery] = useState<Record<string, string | boolean>>();
  const [weakOnly, setWeakOnly] = useState(learning.weak_only);
  // This is refetched whenever a job ends, so the proposal uses the latest scores.
  const plan = useQuery({
    queryKey: ["plan", project.id, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/plan", { params: { path: { project_id: project.id }, query } }),
      ),
    enabled: !!query,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const score = useRefreshingMutation(() =>
    unwrap(api.POST("/api/projects/{project_id}/scoring", projectParams(project.id))),
  );
  const create = useRefreshingMutation(async (body: Api["SelectionRequest"]) => {
    await unwrap(api.POST("/api/projects/{project_id}/selection", { ...projectParams(project.id), body }));
    setQuery(undefined);
  });
  const byModel = project.random_percent !== 100;
  const propose = onSubmitFields((field) => {
    setQuery({ [field("unit")]: field("budget"), weak_only: weakOnly });
    if (query) void plan.refetch();
    if (byModel && learning.scored < learning.free) score.mutate();
  });
  const kinds = plan.data?.kinds.filter((one) => one.images > 0);
  return (
    <Panel title={t("planner")} description={t("plannerAbout")}>
      <LearningCurve learning={learning} plan={kinds?.length ? plan.data : undefined} />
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
        <Checkbox
          mt="sm"
          label={t("weakOnly")}
          checked={weakOnly}
          onChange={(event) => setWeakOnly(event.currentTarget.checked)}
        />
      </form>
      <ErrorAlert error={plan.error ?? create.error} />
      {kinds?.length === 0 && <Text>{t(byModel && learning.free ? "nothingOrSure" : "nothing")}</Text>}
      {plan.data && !!kinds?.length && (
        <>
          <Proposal plan={{ ...plan.data, kinds }} currency={project.currency} weakOnly={weakOnly} />
          {byModel && !plan.data.unscored && <Text size="sm">{t("wellRead")}</Text>}
          {plan.data.unscored > 0 && (
            <Alert color="yellow">
              {t("unscored", { photos: formatCount(plan.data.unscored) })}{" "}
              {scoring && isUnfinished(scoring) && t("scoring")}
            </Alert>
          )}
          <Button
            w="fit-content"
            loading={create.isPending}
            disabled={plan.isFetching || (job && isUnfinished(job))}
            onClick={() => create.mutate(plan.data.selection)}
          >
            {t("create")}
          </Button>
        </>
      )}
      {job && (
        <JobCard job={job}>
          {!isUnfinished(job) && "full" in job.report && <CreatedTasks report={job.report} />}
        </JobCard>
      )}
    </Panel>
  );
}

interface ProposalProps {
  plan: Api["Plan"];
  currency: string | undefined;
  weakOnly: boolean;
}

function Proposal({ plan, currency, weakOnly }: ProposalProps) {
  const { kinds, expected_f, least_runs, budget_left } = plan;
  const sum = (name: "images" | "hours" | "cost") => kinds.reduce((all, one) => all + Number(one[name]), 0);
  const cells = (images: number, hours: number, cost: number) => [
    formatCount(images),
    formatDecimal(hours, 2),
    cost ? formatMoney(cost, currency) : "–",
  ];
  return (
    <>
      <DataTable head={[term("kind"), t("tasks"), t("hours"), t("cost")]} narrow>
        {[
          ...kinds.map(({ kind, images, hours, cost }) => (
            <DataRow key={kind} cells={[term(kind), ...cells(images, hours, Number(cost))]} />
          )),
          <DataRow
            key="total"
            strong
            cells={[term("total"), ...cells(sum("images"), sum("hours"), sum("cost"))]}
          />,
        ]}
      </DataTable>
      {budget_left !== null && sum("cost") > Number(budget_left) && (
        <Alert color="yellow">{t("overBudget", { amount: formatMoney(budget_left, currency) })}</Alert>
      )}
      {plan.takes_all_photos && <Text size="sm">{t("allPhotos")}</Text>}
      {kinds.map(({ kind, seconds_per_image, assumed }) => (
        <Text key={kind} size="sm" c="dimmed" my={-6}>
          {t(!assumed ? "timed" : kind === "confirm" ? "assumed" : "paperCosts", {
            kind: term(kind),
            seconds: formatDecimal(seconds_per_image),
          })}
        </Text>
      ))}
      {expected_f ? (
        <Statistic
          name={t("expected")}
          value={formatDecimal(expected_f.value)}
          note={t("range", { low: formatDecimal(expected_f.low), high: formatDecimal(expected_f.high) })}
        />
      ) : (
        !weakOnly && <Text size="sm">{t("tooFewRuns", { count: least_runs })}</Text>
      )}
    </>
  );
}

function CreatedTasks({ report }: { report: Api["Job"]["report"] }) {
  const hours = KINDS.reduce((sum, kind) => sum + Number(report[`${kind}_hours`]), 0);
  const counts = Object.fromEntries(KINDS.map((kind) => [kind, formatCount(Number(report[kind]))]));
  return (
    <>
      <Text size="sm">{t("created", { ...counts, hours: formatDecimal(hours, 2) })}</Text>
      {!!report.missing && (
        <Alert color="yellow">{t("missing", { tasks: formatCount(Number(report.missing)) })}</Alert>
      )}
    </>
  );
}
