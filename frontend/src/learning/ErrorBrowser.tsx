import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { LabelViewer } from "../gallery/LabelViewer";
import type { Point } from "../geometry/points";
import type { Shape } from "../photo/shapes";
import { QueryResult } from "../shell/loading";
import { t } from "./messages";

const APPEARANCES = { right: "confirmed", misread: "wrong", missed: "rejected", extra: "matched" } as const;

/** Shows a model version's errors, one val photo at a time. */
export function ErrorBrowser({ projectId, number }: { projectId: number; number: number }) {
  const [cursors, setCursors] = useState<number[]>([]);
  const params = { path: { project_id: projectId, number }, query: { before: cursors.at(-1), limit: 1 } };
  const page = useQuery({
    queryKey: ["mistakes", params],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/models/{number}/mistakes", { params })),
    staleTime: 60_000,
  });
  const next = page.data?.next;
  return (
    <Stack>
      <Group justify="space-between">
        <Button variant="default" disabled={!cursors.length} onClick={() => setCursors(cursors.slice(0, -1))}>
          {t("previous")}
        </Button>
        <Text truncate>{page.data?.results[0]?.name}</Text>
        <Button variant="default" disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
          {t("next")}
        </Button>
      </Group>
      <QueryResult of={page}>
        {({ results: [image] }) =>
          image ? (
            <LabelViewer key={image.photo.key} source={image.photo} layers={[layerOf(image.lines)]} />
          ) : (
            <Text c="dimmed">{t("noVal")}</Text>
          )
        }
      </QueryResult>
      <Text size="sm" c="dimmed">
        {t("legend")}
      </Text>
    </Stack>
  );
}

function layerOf(lines: Api["Outcome"][]) {
  const counts = Object.fromEntries(
    Object.keys(APPEARANCES).map((name) => [name, lines.filter(({ outcome }) => outcome === name).length]),
  );
  const errorsFirst = lines.toSorted((a, b) => Number(a.outcome === "right") - Number(b.outcome === "right"));
  const shapes = errorsFirst.map(
    ({ outcome, points, truth, reading }): Shape => ({
      points: points as Point[],
      text: truth ?? reading ?? "",
      appearance: APPEARANCES[outcome],
      caption: outcome === "right" ? undefined : t(outcome, { truth, reading }),
    }),
  );
  return { label: t("tally", counts), shapes, empty: t("noLines") };
}
