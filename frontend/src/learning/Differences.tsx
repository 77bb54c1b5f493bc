import { Group, SegmentedControl, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { versionName } from "../i18n/terms";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import { Viewport } from "../photo/viewport";
import { QueryResult } from "../shell/loading";
import { t } from "./messages";
import { PhotoPager } from "./PhotoPager";
import { readingLayer } from "./readingLayer";

export interface VersionPair {
  project_id: number;
  number: number;
  rival: number;
}

const FILTERS = ["all", "won", "lost"] as const;

/** Shows the photos that one of two versions reads better than the other, one at a time. */
export function Differences({ pair }: { pair: VersionPair }) {
  const [filter, setFilter] = useState<(typeof FILTERS)[number]>("all");
  const [cursors, setCursors] = useState<number[]>([]);
  const only = filter === "all" ? undefined : filter;
  const params = { path: pair, query: { before: cursors.at(-1), limit: 1, only } };
  const page = useQuery({
    queryKey: ["differences", params],
    queryFn: () =>
      unwrap(api.GET("/api/projects/{project_id}/models/{number}/differences/{rival}", { params })),
  });
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={3} size="h5">
          {t("differences")}
        </Title>
        <SegmentedControl
          aria-label={t("differences")}
          value={filter}
          data={FILTERS.map((value) => ({ value, label: t(value) }))}
          onChange={(value) => {
            setFilter(value);
            setCursors([]);
          }}
        />
      </Group>
      <PhotoPager
        name={page.data?.results[0]?.name}
        cursors={cursors}
        next={page.data?.next}
        onChange={setCursors}
      />
      <QueryResult of={page}>
        {({ results: [found] }) =>
          found ? (
            <SimpleGrid key={found.photo.key} cols={{ base: 1, sm: 2 }}>
              <Reading number={pair.number} source={found.photo} reading={found.candidate} wins={found.won} />
              <Reading number={pair.rival} source={found.photo} reading={found.rival} wins={!found.won} />
            </SimpleGrid>
          ) : (
            <Text c="dimmed">{t("noDifferences")}</Text>
          )
        }
      </QueryResult>
      <Text size="sm" c="dimmed">
        {t("legend")}
      </Text>
    </Stack>
  );
}

interface ReadingProps {
  number: number;
  source: Api["Photo"];
  reading: Api["ValReading"];
  wins: boolean;
}

function Reading({ number, source, reading, wins }: ReadingProps) {
  const photo = usePhoto(source);
  const [viewport] = useState(() => new Viewport(source));
  const { label, shapes, empty } = readingLayer(reading);
  const name = versionName(number);
  return (
    <Stack component="section" aria-label={name} gap={4}>
      <Text fw={600}>{wins ? t("readsBetter", { name }) : name}</Text>
      <div style={{ display: "grid", height: 320 }}>
        <QueryResult of={photo}>
          {(picture) => <PhotoCanvas photo={picture} viewport={viewport} shapes={shapes} />}
        </QueryResult>
      </div>
      <Text size="sm" fw={600}>
        {label}
      </Text>
      {!shapes.length && <Text c="dimmed">{empty}</Text>}
      {shapes.map(({ points, text, caption }) => (
        <Text key={`${points}${text}`} size="sm" style={{ overflowWrap: "anywhere" }}>
          {caption ?? text}
        </Text>
      ))}
    </Stack>
  );
}
