import { Button, Group, Modal, Stack, Text, TextInput, Title, UnstyledButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { PhotoDetail } from "../gallery/PhotoDetail";
import type { Point } from "../geometry/points";
import { JobCard } from "../jobs/JobCard";
import { unfinished, useJobs } from "../jobs/useJobs";
import { count } from "../language/formats";
import { Excerpt } from "../photo/Excerpt";
import { Problem, Waiting } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { isIndexing } from "./Lookup";
import { SketchPad } from "./SketchPad";
import { t } from "./words";

type Sought = Api["ShapeSearchRequest"];

export function ShapeSearch({ projectId, unlettered }: { projectId: number; unlettered: number }) {
  const [sought, seek] = useState<Sought | null>(null);
  const [strokes, setStrokes] = useState<Point[][]>([]);
  const [opened, open] = useState<Api["ShapeMatch"] | null>(null);
  const job = useJobs(projectId, "letter", 1).data?.[0];
  const letter = useChange(() =>
    answer(api.POST("/api/projects/{project_id}/lettering", inProject(projectId))),
  );
  const found = useQuery({
    queryKey: ["shapes", projectId, sought],
    queryFn: () =>
      answer(
        api.POST("/api/projects/{project_id}/shape-search", { ...inProject(projectId), body: sought ?? {} }),
      ),
    enabled: !!sought,
    retry: (_count, error) => isIndexing(error),
    retryDelay: 2000,
  });
  return (
    <Panel title={t("search")} about={t("searchAbout")}>
      {unlettered > 0 && (
        <Group>
          <Text size="sm">{t("unlettered", { labels: count(unlettered) })}</Text>
          <Button
            size="compact-sm"
            variant="light"
            disabled={job && unfinished(job)}
            onClick={() => letter.mutate()}
          >
            {t("letter")}
          </Button>
        </Group>
      )}
      {job && job.state !== "done" && <JobCard job={job} />}
      <form
        onSubmit={withFields((field) => {
          const [character] = field("character").trim();
          seek(character ? { character } : strokes.length ? { strokes } : null);
        })}
      >
        <Group align="start" gap="xl">
          <Group align="end">
            <TextInput
              name="character"
              label={t("character")}
              w={120}
              autoComplete="off"
              onChange={() => setStrokes([])}
            />
            <Button type="submit">{t("find")}</Button>
          </Group>
          <div onPointerDown={({ currentTarget }) => currentTarget.closest("form")?.reset()}>
            <Text size="sm" fw={500} mb={4}>
              {t("orSketch")}
            </Text>
            <SketchPad strokes={strokes} change={setStrokes} />
          </div>
        </Group>
      </form>
      <Problem error={found.error ?? letter.error} />
      {isIndexing(found.failureReason) && <Text size="sm">{found.failureReason?.message}</Text>}
      {found.isLoading && <Waiting />}
      {found.data?.length === 0 && <Text c="dimmed">{t(unlettered ? "nothingYet" : "nothing")}</Text>}
      {found.data?.map(({ typed, matches }) => (
        <Stack key={typed} component="article" aria-label={t("typedAs", { text: typed })} gap={6}>
          <Title order={3} size="h4">
            {t("typedAs", { text: typed })}
          </Title>
          <Group gap="sm" align="start">
            {matches.map((match) => (
              <Stack key={`${match.image} ${match.points}`} className="shape-match" gap={2}>
                <UnstyledButton
                  aria-label={`${match.name}: ${match.line}`}
                  title={match.name}
                  onClick={() => open(match)}
                >
                  <Excerpt photo={match.photo} points={match.points as Point[]} />
                  <Text size="xs" truncate>
                    {match.line}
                  </Text>
                </UnstyledButton>
                <Button
                  size="compact-xs"
                  variant="default"
                  title={t("alikeOf", match)}
                  onClick={() => seek({ image: match.image, box: match.points })}
                >
                  {t("alike")}
                </Button>
              </Stack>
            ))}
          </Group>
        </Stack>
      ))}
      <Modal opened={!!opened} onClose={() => open(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail imageId={opened.image} />}
      </Modal>
    </Panel>
  );
}
