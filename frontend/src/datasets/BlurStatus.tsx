import { Button, Group, Text } from "@mantine/core";
import { api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { JobCard } from "../jobs/JobCard";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import { useProgress } from "../projects/queries";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { BlurReviews } from "./BlurReviews";
import { CollapsibleList } from "./ImportReport";

const t = defineMessages({
  title: ["Blurring faces and plates", "模糊人脸和车牌"],
  waiting: [
    "Photos waiting: {{count}}. Each becomes available as soon as it is done.",
    "还有 {{count}} 张照片等待处理。每张处理完即可使用。",
  ],
  noModel: ["The face and plate detectors are unavailable. {{cause}}", "无法获取检测模型。{{cause}}"],
  retry: ["Try again", "重试"],
  declare: ["Declare them anonymous", "声明不含隐私信息"],
  confirmDeclare: [
    "Annotators and exports will get these photos unblurred, with any faces and plates. This is recorded in the audit log. Continue?",
    "标注员和导出将得到这些照片的原样内容，包括其中的人脸和车牌。此操作会记入日志。确定继续吗？",
  ],
  covered: ["Blurring warnings", "模糊处理的警告"],
});

export function BlurStatus({ projectId }: { projectId: number }) {
  return (
    <>
      <BlurProgress projectId={projectId} />
      <BlurReviews projectId={projectId} />
    </>
  );
}

function BlurProgress({ projectId }: { projectId: number }) {
  const waiting = useProgress(projectId).data?.blurring ?? 0;
  const jobs = useJobs(projectId, "blur", 20).data ?? [];
  const path = "/api/projects/{project_id}/blurring";
  const retryOrDeclare = useRefreshingMutation(async (declare: boolean) => {
    await (declare
      ? unwrap(api.DELETE(path, projectParams(projectId)))
      : unwrap(api.POST(path, projectParams(projectId))));
  });
  const warnings = jobs.flatMap(({ report }) => (report.problems as string[] | undefined) ?? []);
  const [latest] = jobs;
  const running = jobs.find(({ state }) => state === "running") ?? jobs.find(isUnfinished);
  if (!waiting && !warnings.length) return null;
  return (
    <Panel title={t("title")}>
      {waiting > 0 && <Text>{t("waiting", { count: formatCount(waiting) })}</Text>}
      {waiting > 0 && running && <JobCard job={running} />}
      {waiting > 0 && !running && (
        <>
          <ErrorAlert
            error={latest?.report.no_model ? t("noModel", { cause: latest.report.no_model }) : latest?.error}
          />
          <Group>
            <Button onClick={() => retryOrDeclare.mutate(false)}>{t("retry")}</Button>
            <Button
              variant="default"
              onClick={() => window.confirm(t("confirmDeclare")) && retryOrDeclare.mutate(true)}
            >
              {t("declare")}
            </Button>
          </Group>
        </>
      )}
      <ErrorAlert error={retryOrDeclare.error} />
      <CollapsibleList title={t("covered")} items={warnings} open={waiting > 0 && !running} />
    </Panel>
  );
}
