import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, answer, api, queries } from "../api/client";
import { useChange } from "../api/hooks";
import type { Point } from "../geometry/points";
import type { Mark } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import { useBlurring } from "../photo/useBlurring";
import { Viewport } from "../photo/viewport";
import { Loaded, Problem } from "../shell/feedback";
import { t } from "./words";

export function Blurs({ image }: { image: Api["ImageDetail"] }) {
  const { key } = image.photo;
  const photo = usePhoto(image.photo);
  const [viewport] = useState(() => new Viewport(image.photo));
  const [pointed, setPointed] = useState<string | null>(null);
  const blurring = useBlurring(image.photo, () => queries.invalidateQueries());
  const undo = useChange((cover: string) =>
    answer(api.DELETE("/api/photos/{key}/covers/{cover}", { params: { path: { key, cover } } })),
  );
  const marks = image.covers.map(
    ({ id, points }): Mark => ({
      points: points as Point[],
      text: "",
      look: "rejected",
      rough: true,
      chosen: id === pointed,
    }),
  );
  return (
    <div className="photo-detail">
      <Loaded of={photo}>
        {(picture) => (
          <PhotoCanvas
            photo={picture}
            viewport={viewport}
            marks={[...marks, blurring.mark]}
            {...(blurring.kind && { press: blurring.press, cursor: "crosshair" })}
          />
        )}
      </Loaded>
      <Stack gap="xs" style={{ overflowY: "auto" }}>
        <Text size="sm">{t(image.privacy)}</Text>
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
        {blurring.kind && <Text size="sm">{t("dragNow")}</Text>}
        <Problem error={undo.error ?? blurring.error} />
        {image.covers.map(({ id, kind, by }) => (
          <Group
            key={id}
            justify="space-between"
            wrap="nowrap"
            onPointerEnter={() => setPointed(id)}
            onFocus={() => setPointed(id)}
          >
            <Text size="sm">
              {t(kind)} · {by ? t("markedBy", { by }) : t("detected")}
            </Text>
            <Button size="compact-sm" variant="default" flex="none" onClick={() => undo.mutate(id)}>
              {t("undo")}
            </Button>
          </Group>
        ))}
        <Anchor href={`/api/photos/${key}/original`} size="sm" underline="always" mt="auto">
          {t("original")}
        </Anchor>
      </Stack>
    </div>
  );
}
