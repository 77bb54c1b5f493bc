import { Anchor, Progress as Bar, ColorSwatch, Group, Stack, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Api } from "../api/client";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { QueryResult } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { useProgress } from "./queries";

const t = defineMessages({
  progress: ["Progress", "进度"],
  summary: [
    "Photos: {{images}}. Train {{train}}, val {{val}}, test {{test}}.",
    "共 {{images}} 张照片。训练集 {{train}}，验证集 {{val}}，测试集 {{test}}。",
  ],
  flagged: [
    "Weak labels to check, with a keyword that the model can't find: {{count}}",
    "{{count}} 条弱标注含有模型找不到的关键词，请复核",
  ],
  untouched: ["{{count}} photos have no task yet", "{{count}} 张照片尚未分配任务"],
  untouched_one: ["One photo has no task yet", "1 张照片尚未分配任务"],
});

const STAGES = [
  ["accepted", "jade.7"],
  ["in_review", "blue.5"],
  ["rework", "orange.5"],
  ["to_label", "gray.4"],
] as const;

export function Progress({ projectId }: { projectId: number }) {
  const progress = useProgress(projectId);
  return (
    <QueryResult of={progress}>
      {({ images, splits, stages, untouched, flagged }) => (
        <Panel
          title={t("progress")}
          summary={t("summary", {
            images: formatCount(images),
            train: formatCount(splits.train),
            val: formatCount(splits.val),
            test: formatCount(splits.test),
          })}
          aside={
            untouched > 0 && (
              <Anchor component={Link} href={`/projects/${projectId}/photos`} size="sm" underline="always">
                {t("untouched", { count: untouched })}
              </Anchor>
            )
          }
        >
          {stages.map((stage) => (
            <StageBar key={stage.kind} stage={stage} />
          ))}
          {flagged > 0 && (
            <Anchor
              component={Link}
              href={`/projects/${projectId}/photos?stage=flagged`}
              size="sm"
              underline="always"
            >
              {t("flagged", { count: flagged })}
            </Anchor>
          )}
        </Panel>
      )}
    </QueryResult>
  );
}

function StageBar({ stage }: { stage: Api["Stage"] }) {
  const total = STAGES.reduce((sum, [name]) => sum + stage[name], 0);
  return (
    <Stack gap={6}>
      <Group justify="space-between" gap="xs">
        <Text fw={550}>{term(stage.kind)}</Text>
        <Group gap="md">
          {STAGES.map(([name, colour]) => (
            <Group key={name} gap={6} fz="sm">
              <ColorSwatch
                size={10}
                withShadow={false}
                color={`var(--mantine-color-${colour.replace(".", "-")})`}
              />
              {term(name)} {formatCount(stage[name])}
            </Group>
          ))}
        </Group>
      </Group>
      <Bar.Root size={12} aria-hidden>
        {STAGES.map(([name, colour]) => (
          <Bar.Section
            key={name}
            value={(100 * stage[name]) / (total || 1)}
            color={colour}
            withAria={false}
          />
        ))}
      </Bar.Root>
    </Stack>
  );
}
