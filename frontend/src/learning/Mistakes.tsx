import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { Layers } from "../gallery/Layers";
import type { Point } from "../geometry/points";
import type { Mark } from "../photo/marks";
import { Loaded } from "../shell/feedback";
import { t } from "./words";

const LOOKS = { right: "confirmed", misread: "wrong", missed: "rejected", extra: "matched" } as const;

/** A version's errors, one val photo at a time. */
export function Mistakes({ projectId, number }: { projectId: number; number: number }) {
  const [cursors, setCursors] = useState<number[]>([]);
  const params = { path: { project_id: projectId, number }, query: { before: cursors.at(-1), limit: 1 } };
  const page = useQuery({
    queryKey: ["mistakes", params],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/models/{number}/mistakes", { params })),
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
      <Loaded of={page}>
        {({ results: [image] }) =>
          image ? (
            <Layers key={image.photo.key} source={image.photo} layers={[layerOf(image.lines)]} />
          ) : (
            <Text c="dimmed">{t("noVal")}</Text>
          )
        }
      </Loaded>
      <Text size="sm" c="dimmed">
        {t("legend")}
      </Text>
    </Stack>
  );
}

function layerOf(lines: Api["Outcome"][]) {
  const counts = Object.fromEntries(
    Object.keys(LOOKS).map((name) => [name, lines.filter(({ outcome }) => outcome === name).length]),
  );
  const errorsFirst = lines.toSorted((a, b) => Number(a.outcome === "right") - Number(b.outcome === "right"));
  const marks = errorsFirst.map(
    ({ outcome, points, truth, reading }): Mark => ({
      points: points as Point[],
      text: truth ?? reading ?? "",
      look: LOOKS[outcome],
      caption: outcome === "right" ? undefined : t(outcome, { truth, reading }),
    }),
  );
  return { label: t("tally", counts), marks, empty: t("noLines") };
}
