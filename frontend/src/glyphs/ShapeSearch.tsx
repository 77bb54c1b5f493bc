import { Button, Group, Modal, Stack, Text, TextInput, Title, UnstyledButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { PhotoDetail } from "../gallery/PhotoDetail";
import type { Point } from "../geometry/points";
import { formatCount } from "../i18n/formats";
import { JobCard } from "../jobs/JobCard";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import { ContextCrop } from "../photo/ContextCrop";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, Spinner } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { isIndexing } from "./CharacterLookup";
import { t } from "./messages";
import { SketchPad } from "./SketchPad";

type ShapeQuery = Api["ShapeSearchRequest"];

export function ShapeSearch({ projectId, unlettered }: { projectId: number; unlettered: number }) {
  const [query, setQuery] = useState<ShapeQuery | null>(null);
  const [strokes, setStrokes] = useState<Point[][]>([]);
  const [opened, setOpened] = useState<Api["ShapeMatch"] | null>(null);
  const job = useJobs(projectId, "letter", 1).data?.[0];
  const buildIndex = useRefreshingMutation(() =>
    unwrap(api.POST("/api/projects/{project_id}/lettering", projectParams(projectId))),
  );
  const found = useQuery({
    queryKey: ["shapes", projectId, query],
    queryFn: () =>
      unwrap(
        api.POST("/api/projects/{project_id}/shape-search", {
          ...projectParams(projectId),
          body: query ?? {},
        }),
      ),
    enabled: !!query,
    retry: (_count, error) => isIndexing(error),
    retryDelay: 2000,
  });
  return (
    <Panel title={t("search")} description={t("searchAbout")}>
      {unlettered > 0 && (
        <Group>
          <Text size="sm">{t("unlettered", { labels: formatCount(unlettered) })}</Text>
          <Button
            size="compact-sm"
            variant="light"
            disabled={job && isUnfinished(job)}
            onClick={() => buildIndex.mutate()}
          >
            {t("letter")}
          </Button>
        </Group>
      )}
      {job && job.state !== "done" && <JobCard job={job} />}
      <form
        onSubmit={onSubmitFields((field) => {
          const [character] = field("character").trim();
          setQuery(character ? { character } : strokes.length ? { strokes } : null);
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
      <ErrorAlert error={found.error ?? buildIndex.error} />
      {isIndexing(found.failureReason) && <Text size="sm">{found.failureReason?.message}</Text>}
      {found.isLoading && <Spinner />}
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
                  onClick={() => setOpened(match)}
                >
                  <ContextCrop photo={match.photo} points={match.points as Point[]} />
                  <Text size="xs" truncate>
                    {match.line}
                  </Text>
                </UnstyledButton>
                <Button
                  size="compact-xs"
                  variant="default"
                  title={t("similarTo", match)}
                  onClick={() => setQuery({ image: match.image, box: match.points })}
                >
                  {t("alike")}
                </Button>
              </Stack>
            ))}
          </Group>
        </Stack>
      ))}
      <Modal opened={!!opened} onClose={() => setOpened(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail projectId={projectId} imageId={opened.image} />}
      </Modal>
    </Panel>
  );
}
