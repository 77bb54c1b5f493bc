import { Anchor, Button, Checkbox, Group, Stack, Text } from "@mantine/core";
import { useRef, useState } from "react";
import { type Api, answer, api, queries } from "../api/client";
import { useChange } from "../api/hooks";
import { type Point, under } from "../geometry/points";
import { words } from "../language/words";
import type { Mark } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import { useBlurring } from "../photo/useBlurring";
import { Viewport } from "../photo/viewport";
import { Loaded, Problem } from "../shell/feedback";
import { t } from "./words";

const own = words({
  without: ["Show it without its blurs", "显示未模糊的照片"],
  pick: ["Click a blur to find its row.", "点击模糊区域可定位到对应的行。"],
});

/** A photo's blurs, for an admin to add to or undo. Those in `doubted` come first, and stand out. */
export function Blurs({ image, doubted = [] }: { image: Api["ImageDetail"]; doubted?: string[] }) {
  const { key } = image.photo;
  const [unblurred, setUnblurred] = useState(false);
  // Under a key of its own, so that it never stands in for the blurred photo.
  const bare = { ...image.photo, key: `${key}/unblurred`, url: `/api/photos/${key}/unblurred` };
  const photo = usePhoto(unblurred ? bare : image.photo);
  const [viewport] = useState(() => new Viewport(image.photo));
  const [chosen, setChosen] = useState<string | null>(null);
  const list = useRef<HTMLDivElement>(null);
  const blurring = useBlurring(image.photo, () => queries.invalidateQueries());
  const undo = useChange((cover: string) =>
    answer(api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path: { key, cover } } })),
  );
  const covers = image.covers
    .map((cover, index) => ({ ...cover, points: cover.points as Point[], number: index + 1 }))
    .sort((a, b) => Number(doubted.includes(b.id)) - Number(doubted.includes(a.id)));
  const marks = covers.map(
    ({ id, points }): Mark => ({
      points,
      text: "",
      look: doubted.includes(id) ? "wrong" : "rejected",
      rough: true,
      chosen: id === chosen,
    }),
  );
  const choose = (point: Point, dragged: boolean) => {
    if (dragged) return;
    const id = under(covers, point)?.id ?? null;
    setChosen(id);
    list.current?.querySelector<HTMLElement>(`[data-cover="${id}"] button`)?.focus();
  };
  return (
    <div className="photo-detail">
      <Loaded of={photo}>
        {(picture) => (
          <PhotoCanvas
            photo={picture}
            viewport={viewport}
            marks={[...marks, blurring.mark]}
            press={blurring.kind ? blurring.press : () => ({ end: choose })}
            cursor={blurring.kind ? "crosshair" : undefined}
          />
        )}
      </Loaded>
      <Stack gap="xs" mih={0}>
        <Text size="sm">
          {t(image.privacy)} {covers.length > 1 && own("pick")}
        </Text>
        {image.privacy !== "waiting" && (
          <Group gap="xs">
            {(["face", "plate"] as const).map((kind) => (
              <Button
                key={kind}
                size="xs"
                variant={blurring.kind === kind ? "filled" : "default"}
                onClick={() => blurring.toggle(kind)}
              >
                {t(kind === "face" ? "blurFace" : "blurPlate")}
              </Button>
            ))}
          </Group>
        )}
        {(covers.length > 0 || unblurred) && (
          <Checkbox
            label={own("without")}
            checked={unblurred}
            onChange={({ target }) => setUnblurred(target.checked)}
          />
        )}
        {blurring.kind && <Text size="sm">{t("dragNow")}</Text>}
        <Problem error={undo.error ?? blurring.error} />
        <Stack ref={list} gap={0} flex={1} mih={44} style={{ overflowY: "auto" }}>
          {covers.map(({ id, kind, by, number }) => (
            <Group
              key={id}
              data-cover={id}
              aria-current={id === chosen}
              justify="space-between"
              wrap="nowrap"
              p={6}
              bg={id === chosen ? "jade.1" : undefined}
              onClick={() => setChosen(id)}
              onFocus={() => setChosen(id)}
            >
              <Text size="sm" fw={doubted.includes(id) ? 700 : undefined}>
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
