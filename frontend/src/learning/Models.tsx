import { Button, Checkbox, Group, SimpleGrid, Text, TextInput } from "@mantine/core";
import { lazy, Suspense } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/ProjectPage";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { Versions } from "./Versions";
import { t } from "./words";

const Chart = lazy(() => import("../charts/Chart"));

type Curve = ({ step: number } & Record<string, number>)[];

export default function Models({ project }: SectionProps) {
  return (
    <>
      <Training projectId={project.id} />
      <Versions projectId={project.id} />
      <Prefill projectId={project.id} />
    </>
  );
}

function Training({ projectId }: { projectId: number }) {
  const job = useJobs(projectId, "train", 1).data?.[0];
  const start = useChange((body: Api["TrainingRequest"]) =>
    answer(api.POST("/api/projects/{project_id}/training", { ...inProject(projectId), body })),
  );
  return (
    <Panel title={t("training")} about={t("about")}>
      <form
        onSubmit={withFields((field) =>
          start.mutate({ minutes: Number(field("minutes")), unreviewed: !!field("unreviewed") }),
        )}
      >
        <Group align="end">
          <TextInput
            name="minutes"
            type="number"
            label={t("minutes")}
            defaultValue={10}
            min={0.1}
            step="any"
            w={120}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={start.isPending} disabled={job && unfinished(job)}>
            {t("start")}
          </Button>
          <Checkbox name="unreviewed" label={t("unreviewed")} pb={8} />
        </Group>
      </form>
      <Problem error={start.error} />
      {job && <JobCard job={job}>{"step" in job.report && <Run report={job.report} />}</JobCard>}
    </Panel>
  );
}

function Run({ report }: { report: Api["Job"]["report"] }) {
  const chart = (title: "losses" | "validation", names: Parameters<typeof t>[0][]) => {
    const curve = report[title] as Curve;
    const series = names.map((name) => ({
      label: t(name),
      values: curve.map((point) => point[name] ?? null),
    }));
    return curve.length > 0 && <Chart title={t(title)} x={curve.map(({ step }) => step)} series={series} />;
  };
  return (
    <>
      {"version" in report && <Text fw={600}>{t(report.activated ? "activated" : "kept", report)}</Text>}
      <Text size="sm">{t("facts", report)}</Text>
      <Suspense>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {chart("validation", ["end_to_end_f", "detection_f"])}
          {chart("losses", ["detection", "recognition", "weak"])}
        </SimpleGrid>
      </Suspense>
    </>
  );
}

function Prefill({ projectId }: { projectId: number }) {
  const job = useJobs(projectId, "prefill", 1).data?.[0];
  const run = useChange(() => answer(api.POST("/api/projects/{project_id}/prefill", inProject(projectId))));
  return (
    <Panel
      title={t("prefill")}
      about={t("prefillAbout")}
      aside={
        <Button
          variant="default"
          loading={run.isPending}
          disabled={job && unfinished(job)}
          onClick={() => run.mutate()}
        >
          {t("prefillNow")}
        </Button>
      }
    >
      <Problem error={run.error} />
      {job && (
        <JobCard job={job}>
          {"images" in job.report && (
            <Text size="sm">
              {t(job.report.no_model ? "noModel" : job.report.images ? "prefilled" : "upToDate", job.report)}
            </Text>
          )}
        </JobCard>
      )}
    </Panel>
  );
}
