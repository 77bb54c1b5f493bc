import { Button, Progress, Switch, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { JobCard } from "../jobs/JobCard";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { t } from "./messages";
import { Planner } from "./Planner";

/** The random share of a new project. */
const RANDOM_PERCENT = 20;

interface Props {
  project: Api["Project"];
  learning: Api["Learning"];
}

export default function Planning({ project }: SectionProps) {
  const state = useQuery({
    queryKey: ["learning", project.id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/learning", projectParams(project.id))),
    refetchInterval: 30_000,
  });
  return (
    <QueryResult of={state}>
      {(learning) => (
        <>
          {/* A proposal depends on the random share. */}
          <Planner key={project.random_percent} {...{ project, learning }} />
          <TaskOrder {...{ project, learning }} />
          <Autopilot {...{ project, learning }} />
        </>
      )}
    </QueryResult>
  );
}

function TaskOrder({ project, learning }: Props) {
  const job = useJobs(project.id, "score", 1).data?.[0];
  const score = useRefreshingMutation(() =>
    unwrap(api.POST("/api/projects/{project_id}/scoring", projectParams(project.id))),
  );
  const enableModelSelection = useRefreshingMutation(() =>
    unwrap(
      api.PATCH("/api/projects/{project_id}", {
        ...projectParams(project.id),
        body: { random_percent: RANDOM_PERCENT },
      }),
    ),
  );
  if (project.random_percent === 100) {
    const button = (
      <Button
        variant="default"
        loading={enableModelSelection.isPending}
        onClick={() => enableModelSelection.mutate()}
      >
        {t("letChoose")}
      </Button>
    );
    return (
      <Panel title={t("order")} description={t("orderOff")} aside={button}>
        <ErrorAlert error={enableModelSelection.error} />
      </Panel>
    );
  }
  return (
    <Panel
      title={t("order")}
      description={t("orderAbout", { percent: project.random_percent })}
      aside={
        <Button
          variant="default"
          loading={score.isPending}
          disabled={job && isUnfinished(job)}
          onClick={() => score.mutate()}
        >
          {t("scoreNow")}
        </Button>
      }
    >
      <Text size="sm">
        {t("scored", { free: formatCount(learning.free), scored: formatCount(learning.scored) })}
      </Text>
      <ErrorAlert error={score.error} />
      {job && (
        <JobCard job={job}>
          {"ordered" in job.report && (
            <Text size="sm">{t(job.report.no_model ? "noModel" : "ordered", job.report)}</Text>
          )}
        </JobCard>
      )}
    </Panel>
  );
}

function Autopilot({ project, learning }: Props) {
  const { autopilot_lines: lines = 1, autopilot_minutes: minutes } = project;
  const run = useJobs(project.id, "train", 1).data?.[0];
  const setAutopilot = useRefreshingMutation((autopilot: boolean) =>
    unwrap(api.PATCH("/api/projects/{project_id}", { ...projectParams(project.id), body: { autopilot } })),
  );
  return (
    <Panel
      title={t("autopilot")}
      summary={t("autopilotAbout", { lines: formatCount(lines), minutes })}
      aside={
        <Switch
          label={t("autopilotOn")}
          checked={setAutopilot.isPending ? setAutopilot.variables : project.autopilot}
          onChange={(event) => setAutopilot.mutate(event.currentTarget.checked)}
        />
      }
    >
      <ErrorAlert error={setAutopilot.error} />
      <Text size="sm">
        {t("newLines", { done: formatCount(learning.new_lines), lines: formatCount(lines) })}
      </Text>
      <Progress value={Math.min((100 * learning.new_lines) / lines, 100)} aria-label={t("autopilot")} />
      {project.autopilot && run && <JobCard job={run} />}
    </Panel>
  );
}
