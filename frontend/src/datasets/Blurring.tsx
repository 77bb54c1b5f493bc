import { Button, Group, Text } from "@mantine/core";
import { answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import { count } from "../language/formats";
import { words } from "../language/words";
import { useProgress } from "../projects/queries";
import { Problem } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { BlurReviews } from "./BlurReviews";
import { Listing } from "./ImportReport";

const t = words({
  title: ["Blurring faces and plates", "模糊人脸和车牌"],
  waiting: [
    "Photos waiting: {{count}}. Each becomes available as soon as it is done.",
    "还有 {{count}} 张照片等待处理。每张处理完即可使用。",
  ],
  noModel: ["The face and plate detectors are unavailable. {{cause}}", "无法获取检测模型。{{cause}}"],
  retry: ["Try again", "重试"],
  declare: ["Declare them anonymous", "声明不含隐私信息"],
  reallyDeclare: [
    "Annotators and exports will get these photos unblurred, with any faces and plates. This is recorded in the audit log. Continue?",
    "标注员和导出将得到这些照片的原样内容，包括其中的人脸和车牌。此操作会记入日志。确定继续吗？",
  ],
  covered: ["Blurring warnings", "模糊处理的警告"],
});

export function Blurring({ projectId }: { projectId: number }) {
  return (
    <>
      <Progress projectId={projectId} />
      <BlurReviews projectId={projectId} />
    </>
  );
}

function Progress({ projectId }: { projectId: number }) {
  const waiting = useProgress(projectId).data?.blurring ?? 0;
  const jobs = useJobs(projectId, "blur", 20).data ?? [];
  const path = "/api/projects/{project_id}/blurring";
  const act = useChange(async (declare: boolean) => {
    await (declare
      ? answer(api.DELETE(path, inProject(projectId)))
      : answer(api.POST(path, inProject(projectId))));
  });
  const covered = jobs.flatMap(({ report }) => (report.problems as string[] | undefined) ?? []);
  const [latest] = jobs;
  const running = jobs.find(({ state }) => state === "running") ?? jobs.find(unfinished);
  if (!waiting && !covered.length) return null;
  return (
    <Panel title={t("title")}>
      {waiting > 0 && <Text>{t("waiting", { count: count(waiting) })}</Text>}
      {waiting > 0 && running && <JobCard job={running} />}
      {waiting > 0 && !running && (
        <>
          <Problem
            error={latest?.report.no_model ? t("noModel", { cause: latest.report.no_model }) : latest?.error}
          />
          <Group>
            <Button onClick={() => act.mutate(false)}>{t("retry")}</Button>
            <Button variant="default" onClick={() => window.confirm(t("reallyDeclare")) && act.mutate(true)}>
              {t("declare")}
            </Button>
          </Group>
        </>
      )}
      <Problem error={act.error} />
      <Listing title={t("covered")} items={covered} open={waiting > 0 && !running} />
    </Panel>
  );
}
