import { Button, Progress, Switch, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import { count } from "../language/formats";
import type { SectionProps } from "../projects/section";
import { Loaded, Problem } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { Planner } from "./Planner";
import { t } from "./words";

interface Props {
  project: Api["Project"];
  learning: Api["Learning"];
}

export default function Planning({ project }: SectionProps) {
  const state = useQuery({
    queryKey: ["learning", project.id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/learning", inProject(project.id))),
    refetchInterval: 30_000,
  });
  return (
    <Loaded of={state}>
      {(learning) => (
        <>
          {/* A proposal depends on the random share. */}
          <Planner key={project.random_percent} {...{ project, learning }} />
          <Order {...{ project, learning }} />
          <Autopilot {...{ project, learning }} />
        </>
      )}
    </Loaded>
  );
}

function Order({ project, learning }: Props) {
  const job = useJobs(project.id, "score", 1).data?.[0];
  const score = useChange(() =>
    answer(api.POST("/api/projects/{project_id}/scoring", inProject(project.id))),
  );
  const begin = useChange(() =>
    answer(
      api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body: { random_percent: 10 } }),
    ),
  );
  if (project.random_percent === 100) {
    const button = (
      <Button variant="default" loading={begin.isPending} onClick={() => begin.mutate()}>
        {t("letChoose")}
      </Button>
    );
    return (
      <Panel title={t("order")} about={t("orderOff")} aside={button}>
        <Problem error={begin.error} />
      </Panel>
    );
  }
  return (
    <Panel
      title={t("order")}
      about={t("orderAbout", { percent: project.random_percent })}
      aside={
        <Button
          variant="default"
          loading={score.isPending}
          disabled={job && unfinished(job)}
          onClick={() => score.mutate()}
        >
          {t("scoreNow")}
        </Button>
      }
    >
      <Text size="sm">{t("scored", { free: count(learning.free), scored: count(learning.scored) })}</Text>
      <Problem error={score.error} />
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
  const turn = useChange((autopilot: boolean) =>
    answer(api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body: { autopilot } })),
  );
  return (
    <Panel
      title={t("autopilot")}
      about={t("autopilotAbout", { lines: count(lines), minutes })}
      aside={
        <Switch
          label={t("autopilotOn")}
          checked={turn.isPending ? turn.variables : project.autopilot}
          onChange={(event) => turn.mutate(event.currentTarget.checked)}
        />
      }
    >
      <Problem error={turn.error} />
      <Text size="sm">{t("newLines", { done: count(learning.new_lines), lines: count(lines) })}</Text>
      <Progress value={Math.min((100 * learning.new_lines) / lines, 100)} aria-label={t("autopilot")} />
      {project.autopilot && run && <JobCard job={run} />}
    </Panel>
  );
}
