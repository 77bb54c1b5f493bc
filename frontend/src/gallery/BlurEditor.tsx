import { Anchor, Button, Checkbox, Group, Stack, Text } from "@mantine/core";
import { useRef, useState } from "react";
import { type Api, api, queryClient, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { hitTest, type Point } from "../geometry/points";
import { defineMessages } from "../i18n/i18n";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import type { Shape } from "../photo/shapes";
import { useBlurTool } from "../photo/useBlurTool";
import { Viewport } from "../photo/viewport";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { t } from "./messages";

const localT = defineMessages({
  without: ["Show it without its blurs", "显示未模糊的照片"],
  pick: ["Click a blur to find its row.", "点击模糊区域可定位到对应的行。"],
});

/** Lets an admin add or undo a photo's blurs. Those in `flagged` are listed first and highlighted. */
export function BlurEditor({ image, flagged = [] }: { image: Api["ImageDetail"]; flagged?: string[] }) {
  const { key } = image.photo;
  const [unblurred, setUnblurred] = useState(false);
  // It has its own cache key, so that it is never shown in place of the blurred photo.
  const unblurredSource = { ...image.photo, key: `${key}/unblurred`, url: `/api/photos/${key}/unblurred` };
  const photo = usePhoto(unblurred ? unblurredSource : image.photo);
  const [viewport] = useState(() => new Viewport(image.photo));
  const [selected, setSelected] = useState<string | null>(null);
  const list = useRef<HTMLDivElement>(null);
  const blurTool = useBlurTool(image.photo, () => queryClient.invalidateQueries());
  const undo = useRefreshingMutation((cover: string) =>
    unwrap(api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path: { key, cover } } })),
  );
  const covers = image.covers
    .map((cover, index) => ({ ...cover, points: cover.points as Point[], number: index + 1 }))
    .sort((a, b) => Number(flagged.includes(b.id)) - Number(flagged.includes(a.id)));
  const shapes = covers.map(
    ({ id, points }): Shape => ({
      points,
      text: "",
      appearance: flagged.includes(id) ? "wrong" : "rejected",
      rough: true,
      selected: id === selected,
    }),
  );
  const choose = (point: Point, dragged: boolean) => {
    if (dragged) return;
    const id = hitTest(covers, point)?.id ?? null;
    setSelected(id);
    list.current?.querySelector<HTMLElement>(`[data-cover="${id}"] button`)?.focus();
  };
  return (
    <div className="photo-detail">
      <QueryResult of={photo}>
        {(picture) => (
          <PhotoCanvas
            photo={picture}
            viewport={viewport}
            shapes={[...shapes, blurTool.shape]}
            press={blurTool.kind ? blurTool.press : () => ({ end: choose })}
            cursor={blurTool.kind ? "crosshair" : undefined}
          />
        )}
      </QueryResult>
      <Stack gap="xs" mih={0}>
        <Text size="sm">
          {t(image.privacy)} {covers.length > 1 && localT("pick")}
        </Text>
        {image.privacy !== "waiting" && (
          <Group gap="xs">
            {(["face", "plate"] as const).map((kind) => (
              <Button
                key={kind}
                size="xs"
                variant={blurTool.kind === kind ? "filled" : "default"}
                onClick={() => blurTool.toggle(kind)}
              >
                {t(kind === "face" ? "blurFace" : "blurPlate")}
              </Button>
            ))}
          </Group>
        )}
        {(covers.length > 0 || unblurred) && (
          <Checkbox
            label={localT("without")}
            checked={unblurred}
            onChange={({ target }) => setUnblurred(target.checked)}
          />
        )}
        {blurTool.kind && <Text size="sm">{t("dragNow")}</Text>}
        <ErrorAlert error={undo.error ?? blurTool.error} />
        <Stack ref={list} gap={0} flex={1} mih={44} style={{ overflowY: "auto" }}>
          {covers.map(({ id, kind, by, number }) => (
            <Group
              key={id}
              data-cover={id}
              aria-current={id === selected}
              justify="space-between"
              wrap="nowrap"
              p={6}
              bg={id === selected ? "var(--mantine-color-jade-light)" : undefined}
              onClick={() => setSelected(id)}
              onFocus={() => setSelected(id)}
            >
              <Text size="sm" fw={flagged.includes(id) ? 700 : undefined}>
                {number}. {t(kind)} · {by ? t("markedBy", { by }) : t("detected")}
              </Text>
              <Button size="compact-sm" variant="default" flex="none" onClick={() => undo.mutate(id)}>
                {t("undo")}
              </Button>
            </Group>
          ))}
        </Stack>
        <Anchor href={`/api/photos/${key}/original`} size="sm" underline="always">
          {t("original")}
        </Anchor>
      </Stack>
    </div>
  );
}
