import { Button, Group, Modal, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { BlurEditor } from "../gallery/BlurEditor";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert, QueryResult, ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";

const t = defineMessages({
  title: ["Blurs to review", "待确认的模糊"],
  about: [
    "Annotators or reviewers have blurred text, or much of the picture, in these photos. That text counts as illegible unless you undo the blur.",
    "标注员或审核员在这些照片中模糊了文字或大片区域。除非撤销模糊，否则这些文字按无法辨认处理。",
  ],
  photo: ["Photo", "照片"],
  blurs: ["Unconfirmed blurs", "未确认的模糊"],
  look: ["Decide", "处理"],
  keep: ["Keep the marked blurs", "保留标出的模糊"],
  undo: ["Undo them", "全部撤销"],
});

export function BlurReviews({ projectId }: { projectId: number }) {
  const [opened, setOpened] = useState<number | null>(null);
  const reviews = usePagedQuery(["blur-reviews", projectId], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/blur-reviews", {
        params: { path: { project_id: projectId }, query: { before, limit: 10 } },
      }),
    ),
  );
  if (!reviews.data?.length) return null;
  const review = reviews.data.find(({ id }) => id === opened);
  return (
    <Panel title={t("title")} description={t("about")}>
      <DataTable narrow head={[t("photo"), t("blurs"), term("actions")]}>
        {reviews.data.map(({ id, name, covers }) => (
          <DataRow
            key={id}
            cells={[
              name,
              covers.length,
              <Button key="look" size="compact-sm" variant="default" onClick={() => setOpened(id)}>
                {t("look")}
              </Button>,
            ]}
          />
        ))}
      </DataTable>
      <ShowMore of={reviews} />
      <Modal opened={!!review} onClose={() => setOpened(null)} title={review?.name} size={1200}>
        {review && <BlurDecision review={review} />}
      </Modal>
    </Panel>
  );
}

function BlurDecision({ review: { id, photo, covers } }: { review: Api["BlurReview"] }) {
  const detail = useQuery({
    queryKey: ["image", id],
    queryFn: () => unwrap(api.GET("/api/images/{image_id}", { params: { path: { image_id: id } } })),
  });
  const { key } = photo;
  const keep = useRefreshingMutation(() =>
    unwrap(api.POST("/api/photos/{key}/kept-covers", { params: { path: { key } }, body: { covers } })),
  );
  const undo = useRefreshingMutation(async () => {
    for (const cover of covers)
      await unwrap(api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path: { key, cover } } }));
  });
  return (
    <Stack gap="sm">
      <Group>
        <Button loading={keep.isPending} onClick={() => keep.mutate()}>
          {t("keep")}
        </Button>
        <Button variant="default" loading={undo.isPending} onClick={() => undo.mutate()}>
          {t("undo")}
        </Button>
      </Group>
      <ErrorAlert error={keep.error ?? undo.error} />
      <QueryResult of={detail}>{(image) => <BlurEditor image={image} flagged={covers} />}</QueryResult>
    </Stack>
  );
}
