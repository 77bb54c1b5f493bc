import { Badge, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Api } from "../api/client";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { usePendingWork, useProgress } from "./queries";

const t = defineMessages({
  archived: ["Archived", "已归档"],
  deleting: ["Being deleted", "正在删除"],
  accepted: ["{{done}} of {{total}} labels accepted", "已通过 {{done}} / {{total}} 条标注"],
  photos: ["Photos: {{count}}, with no task yet", "{{count}} 张照片，尚无任务"],
  waiting: ["Waiting for you: {{count}}", "待你处理：{{count}} 项"],
});

export function ProjectCard({ project }: { project: Api["Project"] }) {
  const content = (
    <Stack gap="xs">
      <Text fw={650} size="lg" truncate title={project.name}>
        {project.name}
      </Text>
      <Group gap="xs">
        <Badge variant="light">{term(project.role)}</Badge>
        {project.archived_at && (
          <Badge variant="light" color="gray">
            {t(project.deleting ? "deleting" : "archived")}
          </Badge>
        )}
      </Group>
      {project.deleting ? (
        <Deletion id={project.id} />
      ) : project.role === "admin" ? (
        <Accepted id={project.id} />
      ) : (
        <Waiting id={project.id} />
      )}
    </Stack>
  );
  return project.deleting ? (
    <Paper withBorder p="lg">
      {content}
    </Paper>
  ) : (
    <Paper component={Link} href={`/projects/${project.id}`} withBorder p="lg" c="inherit">
      {content}
    </Paper>
  );
}

function Accepted({ id }: { id: number }) {
  const progress = useProgress(id).data;
  if (!progress) return null;
  const stages = progress.stages.filter(({ kind }) => kind !== "confirm");
  const done = stages.reduce((sum, stage) => sum + stage.accepted, 0);
  const total = stages.reduce((sum, stage) => sum + stage.to_label + stage.rework + stage.in_review, done);
  const text = total
    ? t("accepted", { done: formatCount(done), total: formatCount(total) })
    : t("photos", { count: formatCount(progress.images) });
  return (
    <>
      <Progress value={(100 * done) / (total || 1)} aria-hidden />
      <Text size="sm" c="dimmed">
        {text}
      </Text>
    </>
  );
}

function Waiting({ id }: { id: number }) {
  const work = usePendingWork(id).data;
  const counts = work && [
    ...work.queues.map(({ tasks }) => tasks),
    ...work.reviews.map(({ items }) => items),
  ];
  return (
    <Text size="sm" c="dimmed">
      {counts && t("waiting", { count: formatCount(counts.reduce((sum, count) => sum + count, 0)) })}
    </Text>
  );
}

function Deletion({ id }: { id: number }) {
  return useJobs(id, "delete", 1).data?.map((job) => <JobCard key={job.id} job={job} />);
}
