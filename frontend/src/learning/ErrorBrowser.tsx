import { Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { LabelViewer } from "../gallery/LabelViewer";
import { QueryResult } from "../shell/loading";
import { t } from "./messages";
import { PhotoPager } from "./PhotoPager";
import { readingLayer } from "./readingLayer";

/** Shows a model version's errors, one val photo at a time. */
export function ErrorBrowser({ projectId, number }: { projectId: number; number: number }) {
  const [cursors, setCursors] = useState<number[]>([]);
  const params = { path: { project_id: projectId, number }, query: { before: cursors.at(-1), limit: 1 } };
  const page = useQuery({
    queryKey: ["mistakes", params],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/models/{number}/mistakes", { params })),
    staleTime: 60_000,
  });
  return (
    <Stack>
      <PhotoPager
        name={page.data?.results[0]?.name}
        cursors={cursors}
        next={page.data?.next}
        onChange={setCursors}
      />
      <QueryResult of={page}>
        {({ results: [image] }) =>
          image ? (
            <LabelViewer key={image.photo.key} source={image.photo} layers={[readingLayer(image)]} />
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
