import { Badge, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";
import { isUnfinished } from "./useJobs";

const t = defineMessages({
  queued: ["Waiting for a worker", "等待工作进程"],
  running: ["Running", "运行中"],
  done: ["Done", "已完成"],
  failed: ["Failed", "失败"],
  cancelled: ["Cancelled", "已取消"],
  progress: ["Progress", "进度"],
});

const COLOURS = { queued: "gray", running: "blue", done: "jade", failed: "red", cancelled: "gray" };

export function JobCard({ job, children }: { job: Api["Job"]; children?: ReactNode }) {
  const cancelOrRetry = useRefreshingMutation((action: "cancel" | "retry") =>
    unwrap(api.POST(`/api/jobs/{job_id}/${action}`, { params: { path: { job_id: job.id } } })),
  );
  const action = isUnfinished(job) ? "cancel" : "retry";
  return (
    <Paper component="article" bg="var(--paper)" p="md">
      <Stack gap="xs">
        <Group gap="sm">
          <Badge variant="light" color={COLOURS[job.state]}>
            {t(job.state)}
          </Badge>
          <Text size="sm" c="dimmed">
            {formatDateTime(job.created_at)}
          </Text>
          {job.state === "running" && (
            <Progress flex={1} value={100 * job.progress} aria-label={t("progress")} animated />
          )}
          {job.state !== "done" && (
            <Button
              size="compact-sm"
              variant="default"
              ml="auto"
              loading={cancelOrRetry.isPending}
              onClick={() => cancelOrRetry.mutate(action)}
            >
              {term(action)}
            </Button>
          )}
        </Group>
        <ErrorAlert error={job.error || cancelOrRetry.error} />
        {children}
      </Stack>
    </Paper>
  );
}
