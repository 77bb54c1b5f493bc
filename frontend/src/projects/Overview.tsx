import { Badge, Button, Group, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { Suspense } from "react";
import { Link } from "wouter";
import { useGuidelines } from "../guidance/useGuidelines";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { Feedback } from "../quality/Feedback";
import { lazy } from "../shell/lazy";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { AdminSummary, NextStep, useHasWork } from "./AdminSummary";
import { LateWork } from "./LateWork";
import { Notices } from "./Notices";
import { Progress } from "./Progress";
import { usePendingWork } from "./queries";
import type { SectionProps } from "./section";
import { WorkSummary } from "./WorkSummary";

const ContributePhotos = lazy(() => import("../datasets/ContributePhotos"));
const Guidelines = lazy(() => import("../guidance/Guidelines"));
const FieldCounts = lazy(() => import("../fields/FieldCounts"));

const t = defineMessages({
  full: ["Box every line of text and type it.", "框出每一行文字并录入。"],
  weak: ["Mark the sign's keyword and type it.", "划出招牌上的关键词并录入。"],
  confirm: ["Pick out the boxes that don't show their keyword.", "挑出与关键词不符的文本框。"],
  review: ["Check sampled photos line by line.", "逐行检查抽中的照片。"],
  conflict: ["Decide where two annotators disagree.", "裁定两人不一致的标注。"],
  suspicious: ["Check lines that the model reads differently.", "复核模型有疑问的文本行。"],
  requested: ["Check accepted labels that were sent back.", "复核被退回的已通过标注。"],
  paused_admin: ["Your work in this project is paused by an admin.", "你在本项目的工作已被管理员暂停。"],
  paused_qualification: [
    "Your work in this project is paused: you did not pass the qualification test.",
    "你在本项目的工作已被暂停：未通过资格测试。",
  ],
  paused_gold: [
    "Your work in this project is paused: too many of your test tasks were wrong.",
    "你在本项目的工作已被暂停：测试任务的错误过多。",
  ],
  paused_haste: [
    "Your work in this project is paused: you submitted tasks too fast to have read the photos.",
    "你在本项目的工作已被暂停：提交过快，不足以看清照片。",
  ],
  paused_skips: [
    "Your work in this project is paused: you skipped too many tasks in a row.",
    "你在本项目的工作已被暂停：连续跳过的任务过多。",
  ],
  paused: [
    "Your submitted work is kept. Ask an admin to resume your work.",
    "已提交的内容不受影响。如需恢复，请联系管理员。",
  ],
  outOfBudget: [
    "The project's budget is spent, so there are no new tasks for now.",
    "项目预算已用完，暂时没有新任务。",
  ],
  waiting: ["waiting", "待处理"],
  returned: ["{{count}} returned to you", "{{count}} 项被退回"],
  start: ["Start", "开始"],
  startOn: ["Start: {{what}}", "开始：{{what}}"],
  guidelines: ["Guidelines", "标注规范"],
});

export function Overview({ project }: SectionProps) {
  const waiting = usePendingWork(project.id);
  const isAdmin = project.role === "admin";
  const hasWork = useHasWork(project.id, isAdmin);
  const guidelines = useGuidelines(project.id).query.data;
  const base = `/projects/${project.id}`;
  return (
    <>
      {isAdmin && <Notices projectId={project.id} />}
      {isAdmin && <NextStep project={project} />}
      {isAdmin && hasWork && <AdminSummary project={project} />}
      {isAdmin && hasWork && <Progress projectId={project.id} />}
      {waiting.data?.out_of_budget && project.role !== "admin" && <ErrorAlert error={t("outOfBudget")} />}
      {waiting.data?.paused_for && (
        <ErrorAlert error={`${t(`paused_${waiting.data.paused_for}`)} ${t("paused")}`} />
      )}
      <QueryResult of={waiting}>
        {({ queues, reviews }) =>
          !project.archived_at && (
            <SimpleGrid minColWidth={240} autoFlow="auto-fit">
              {queues
                .filter(({ kind, tasks }) => tasks || (!isAdmin && kind !== "confirm"))
                .map(({ kind, tasks, rework }) => (
                  <WorkCard
                    key={kind}
                    activity={kind}
                    waiting={tasks}
                    returned={rework}
                    href={`${base}/label/${kind}`}
                  />
                ))}
              {reviews
                .filter(
                  ({ queue, items }) => items || (!isAdmin && queue === "sample" && !project.working_alone),
                )
                .map(({ queue, items }) => (
                  <WorkCard
                    key={queue}
                    activity={queue === "sample" ? "review" : queue}
                    waiting={items}
                    returned={0}
                    href={`${base}/review${queue === "sample" ? "" : `/${queue}`}`}
                  />
                ))}
            </SimpleGrid>
          )
        }
      </QueryResult>
      {project.role === "admin" && (project.signs || !!project.fields?.length) && (
        <FieldCounts project={project} />
      )}
      {waiting.data?.may_contribute && project.role !== "admin" && (
        <ContributePhotos projectId={project.id} />
      )}
      {(!isAdmin || hasWork) && <WorkSummary projectId={project.id} />}
      <Feedback projectId={project.id} />
      <LateWork projectId={project.id} />
      {!isAdmin && guidelines?.version && (
        <Panel title={t("guidelines")}>
          <Suspense>
            <Guidelines projectId={project.id} />
          </Suspense>
        </Panel>
      )}
    </>
  );
}

interface CardProps {
  activity: "full" | "weak" | "confirm" | "review" | "conflict" | "suspicious" | "requested";
  waiting: number;
  returned: number;
  href: string;
}

function WorkCard({ activity, waiting, returned, href }: CardProps) {
  return (
    <Paper component="section" aria-label={term(activity)} withBorder p="lg">
      <Stack gap="xs" h="100%">
        <Group justify="space-between" gap="xs">
          <Title order={2} size="h4">
            {term(activity)}
          </Title>
          {returned > 0 && (
            <Badge color="yellow" variant="light">
              {t("returned", { count: returned })}
            </Badge>
          )}
        </Group>
        <Text c="dimmed" size="sm">
          {t(activity)}
        </Text>
        <Group justify="space-between" align="end" mt="auto">
          <Text c="dimmed">
            <Text span fz={34} fw={650} c="var(--mantine-color-text)" mr={8} lh={1.2}>
              {formatCount(waiting)}
            </Text>
            {t("waiting")}
          </Text>
          <Button
            component={Link}
            href={href}
            variant={waiting ? "filled" : "default"}
            aria-label={t("startOn", { what: term(activity) })}
          >
            {t("start")}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
