import { Button, SimpleGrid, Text } from "@mantine/core";
import { Suspense } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { versionName } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { lazy } from "../shell/lazy";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { ModelVersions } from "./ModelVersions";
import { t } from "./messages";
import { TrainingForm } from "./TrainingForm";
import { useVersions } from "./useVersions";
import { leadTexts, verdictText } from "./verdicts";

const Chart = lazy(() => import("../charts/Chart"));

type Curve = ({ step: number } & Record<string, number>)[];

const PERCENT = [0, 100] as const;

export default function Models({ project }: SectionProps) {
  return (
    <>
      <Training projectId={project.id} />
      <ModelVersions projectId={project.id} pretrained={project.pretrained_model} />
      <Prefill projectId={project.id} />
    </>
  );
}

function Training({ projectId }: { projectId: number }) {
  const job = useJobs(projectId, "train", 1).data?.[0];
  return (
    <Panel title={t("training")} description={t("about")}>
      <TrainingForm projectId={projectId} busy={!!job && isUnfinished(job)} />
      {job && (
        <JobCard job={job}>
          {"step" in job.report && <TrainingProgress projectId={projectId} job={job} />}
        </JobCard>
      )}
    </Panel>
  );
}

/** A training run's result. It calls a model active only if it still is. */
function TrainingResult({ projectId, report }: { projectId: number; report: Api["Job"]["report"] }) {
  const { versions, active } = useVersions(projectId);
  const version = versions.data?.find(({ number }) => number === report.version);
  if (!version) return null;
  const stillActive = active === (report.activated ? version.number : version.rival);
  const activation = report.activated ? "activated" : "kept";
  const judged = { ...version, version: version.number };
  return (
    <div>
      <Text fw={600}>
        {t(stillActive ? activation : "changedSince", { ...report, name: versionName(active) })}{" "}
        {version.weights_of === null || report.activated ? verdictText(judged) : t("noImprovement", report)}
      </Text>
      {leadTexts(judged).map((text) => (
        <Text key={text} size="sm">
          {text}
        </Text>
      ))}
    </div>
  );
}

function TrainingProgress({ projectId, job: { report, state } }: { projectId: number; job: Api["Job"] }) {
  const chart = (title: "losses" | "validation", names: Parameters<typeof t>[0][]) => {
    const curve = report[title] as Curve;
    const seen = names.filter((name) => curve.some((point) => name in point));
    const series = seen.map((name) => ({
      label: t(name),
      values: curve.map((point) => point[name] ?? null),
    }));
    const [x, bounds] = [curve.map(({ step }) => step), title === "validation" ? PERCENT : undefined];
    return curve.length > 0 && <Chart title={t(title)} x={x} series={series} bounds={bounds} />;
  };
  const [first] = report.validation as Curve;
  return (
    <>
      {"version" in report && <TrainingResult projectId={projectId} report={report} />}
      {state === "running" && !!report.stage && (
        <Text fw={600}>{t(`stage_${report.stage as "synthetic" | "full" | "matching" | "joint"}`)}</Text>
      )}
      <Text size="sm">
        {t("facts", report)} {!!report.backbone && t(`backbone_${report.backbone as "imagenet" | "random"}`)}
      </Text>
      <Suspense>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {chart("validation", [
            ...(first?.images ? (["end_to_end_f", "detection_f"] as const) : []),
            ...(first?.weak_images ? (["keywords_read"] as const) : []),
          ])}
          {chart("losses", ["detection", "recognition", "weak", "matching"])}
        </SimpleGrid>
      </Suspense>
    </>
  );
}

function Prefill({ projectId }: { projectId: number }) {
  const job = useJobs(projectId, "prefill", 1).data?.[0];
  const run = useRefreshingMutation(() =>
    unwrap(api.POST("/api/projects/{project_id}/prefill", projectParams(projectId))),
  );
  return (
    <Panel
      title={t("prefill")}
      description={t("prefillAbout")}
      aside={
        <Button
          variant="default"
          loading={run.isPending}
          disabled={job && isUnfinished(job)}
          onClick={() => run.mutate()}
        >
          {t("prefillNow")}
        </Button>
      }
    >
      <ErrorAlert error={run.error} />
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
