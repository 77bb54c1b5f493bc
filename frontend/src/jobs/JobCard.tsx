import { Badge, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Api, answer, api } from "../api/client";
import { useChange } from "../api/hooks";
import { moment } from "../language/formats";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { unfinished } from "./useJobs";

const t = words({
  queued: ["Waiting for a worker", "等待工作进程"],
  running: ["Running", "运行中"],
  done: ["Done", "已完成"],
  failed: ["Failed", "失败"],
  cancelled: ["Cancelled", "已取消"],
  progress: ["Progress", "进度"],
});

const COLOURS = { queued: "gray", running: "blue", done: "jade", failed: "red", cancelled: "gray" };

export function JobCard({ job, children }: { job: Api["Job"]; children?: ReactNode }) {
  const steer = useChange((action: "cancel" | "retry") =>
    answer(api.POST(`/api/jobs/{job_id}/${action}`, { params: { path: { job_id: job.id } } })),
  );
  const action = unfinished(job) ? "cancel" : "retry";
  return (
    <Paper component="article" bg="var(--paper)" p="md">
      <Stack gap="xs">
        <Group gap="sm">
          <Badge variant="light" color={COLOURS[job.state]}>
            {t(job.state)}
          </Badge>
          <Text size="sm" c="dimmed">
            {moment(job.created_at)}
          </Text>
          {job.state === "running" && (
            <Progress flex={1} value={100 * job.progress} aria-label={t("progress")} animated />
          )}
          {job.state !== "done" && (
            <Button
              size="compact-sm"
              variant="default"
              ml="auto"
              loading={steer.isPending}
              onClick={() => steer.mutate(action)}
            >
              {term(action)}
            </Button>
          )}
        </Group>
        <Problem error={job.error || steer.error} />
        {children}
      </Stack>
    </Paper>
  );
}
