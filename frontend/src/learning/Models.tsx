import { Button, SimpleGrid, Text } from "@mantine/core";
import { Suspense } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { Problem } from "../shell/feedback";
import { lazy } from "../shell/lazy";
import { Panel } from "../shell/Panel";
import { TrainingForm } from "./TrainingForm";
import { nameOf, useVersions } from "./useVersions";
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
  return (
    <Panel title={t("training")} about={t("about")}>
      <TrainingForm projectId={projectId} busy={!!job && unfinished(job)} />
      {job && <JobCard job={job}>{"step" in job.report && <Run projectId={projectId} job={job} />}</JobCard>}
    </Panel>
  );
}

function resultOf(version: Api["ModelVersion"], activated: boolean) {
  if (!version.rival_scores.images) return "notCompared";
  if (activated) return "rose";
  return version.weights_of === null ? "reached" : "gainedNothing";
}

/** What a run brought. It calls a model active only while that is so. */
function Outcome({ projectId, report }: { projectId: number; report: Api["Job"]["report"] }) {
  const { versions, active } = useVersions(projectId);
  const version = versions.data?.find(({ number }) => number === report.version);
  if (!version) return null;
  const stands = active === (report.activated ? version.number : version.rival);
  const state = !stands ? "changedSince" : report.activated ? "activated" : "kept";
  const facts = { ...report, images: version.val_scores.images, name: nameOf(active) };
  return (
    <Text fw={600}>
      {t(state, facts)} {t(resultOf(version, !!report.activated), facts)}
    </Text>
  );
}

function Run({ projectId, job: { report, state } }: { projectId: number; job: Api["Job"] }) {
  const chart = (title: "losses" | "validation", names: Parameters<typeof t>[0][]) => {
    const curve = report[title] as Curve;
    const seen = names.filter((name) => curve.some((point) => name in point));
    const series = seen.map((name) => ({
      label: t(name),
      values: curve.map((point) => point[name] ?? null),
    }));
    return curve.length > 0 && <Chart title={t(title)} x={curve.map(({ step }) => step)} series={series} />;
  };
  return (
    <>
      {"version" in report && <Outcome projectId={projectId} report={report} />}
      {state === "running" && !!report.stage && (
        <Text fw={600}>{t(`stage_${report.stage as "synthetic" | "full" | "matching" | "joint"}`)}</Text>
      )}
      <Text size="sm">
        {t("facts", report)} {!!report.backbone && t(`backbone_${report.backbone as "imagenet" | "random"}`)}
      </Text>
      <Suspense>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {chart("validation", ["end_to_end_f", "detection_f"])}
          {chart("losses", ["detection", "recognition", "weak", "matching"])}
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
