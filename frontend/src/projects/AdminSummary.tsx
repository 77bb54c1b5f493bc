import { Button, Group, SimpleGrid } from "@mantine/core";
import { Link } from "wouter";
import type { Api } from "../api/client";
import { formatCount, formatDate, formatMoney, formatPercent } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { Panel, Statistic } from "../shell/Panel";
import { useDashboard, useMembers, useProgress, useQuality } from "./queries";

const t = defineMessages({
  next: ["Next step", "下一步"],
  photos: ["Add photos", "添加照片"],
  photosAbout: [
    "Bring in photos, with their labels if they have any.",
    "导入照片；如果已有标注，可一并导入。",
  ],
  tasks: ["Create tasks", "创建任务"],
  tasksAbout: ["Choose the photos to label, and how.", "选择要标注的照片和标注方式。"],
  people: ["Invite people", "邀请成员"],
  peopleAbout: ["Somebody other than a label's author must review it.", "标注需要由作者以外的人审核。"],
  glance: ["At a glance", "概况"],
  spent: ["Spent", "已支出"],
  ofBudget: ["of a budget of {{budget}}", "预算 {{budget}}"],
  noBudget: ["no budget is set", "未设置预算"],
  finish: ["Expected finish", "预计完成"],
  left: ["tasks left: {{count}}", "剩余 {{count}} 项任务"],
  errors: ["Error rate", "错误率"],
  interval: ["{{low}} to {{high}}, at 95%", "95% 区间：{{low}} 至 {{high}}"],
  unchecked: ["nothing is checked yet", "尚无抽检结果"],
  backlog: ["Photos to review", "待审核照片"],
  chunks: ["chunks: {{count}}", "{{count}} 个批次"],
});

/** Whether the project has any task or label. Undefined until that is known. */
export function useHasWork(projectId: number, enabled: boolean): boolean | undefined {
  const stages = useProgress(projectId, enabled).data?.stages;
  return stages?.some(
    ({ to_label, rework, in_review, accepted }) => to_label + rework + in_review + accepted > 0,
  );
}

/** What an admin should do next, until the campaign runs. */
export function NextStep({ project }: { project: Api["Project"] }) {
  const [progress, members] = [useProgress(project.id).data, useMembers(project.id).data];
  const hasWork = useHasWork(project.id, true);
  if (!progress || !members || project.archived_at) return null;
  const isAlone =
    members.length < 2 &&
    !project.working_alone &&
    progress.stages.some((one) => one.to_label || one.in_review);
  const step = !progress.images ? "photos" : !hasWork ? "tasks" : isAlone ? "people" : null;
  return (
    step && (
      <Panel title={t("next")} summary={t(`${step}About`)}>
        <Group>
          <Button component={Link} href={`/projects/${project.id}/${step === "people" ? step : "photos"}`}>
            {t(step)}
          </Button>
        </Group>
      </Panel>
    )
  );
}

export function AdminSummary({ project: { id, budget } }: { project: Api["Project"] }) {
  const board = useDashboard(id).data;
  const errors = useQuality(id).data?.error_rate;
  const money = (amount: string) => (board ? formatMoney(amount, board.currency) : "–");
  return (
    <Panel title={t("glance")}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Statistic
          name={t("spent")}
          value={money(board?.spent ?? "0")}
          note={budget ? t("ofBudget", { budget: money(budget) }) : t("noBudget")}
        />
        <Statistic
          name={t("finish")}
          value={board?.forecast.end_day ? formatDate(board.forecast.end_day) : "–"}
          note={board ? t("left", { count: formatCount(board.forecast.images) }) : ""}
        />
        <Statistic
          name={t("errors")}
          value={errors ? formatPercent(errors.rate) : "–"}
          note={
            errors
              ? t("interval", { low: formatPercent(errors.low), high: formatPercent(errors.high) })
              : errors === null
                ? t("unchecked")
                : ""
          }
        />
        <Statistic
          name={t("backlog")}
          value={board ? formatCount(board.backlog.images) : "–"}
          note={board ? t("chunks", { count: formatCount(board.backlog.chunks) }) : ""}
        />
      </SimpleGrid>
    </Panel>
  );
}
