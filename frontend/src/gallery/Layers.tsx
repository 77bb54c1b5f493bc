import "./gallery.css";
import { Badge, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import type { Api } from "../api/client";
import { term } from "../language/terms";
import { Crop } from "../photo/Crop";
import type { Mark } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import { Viewport } from "../photo/viewport";
import { Loaded } from "../shell/feedback";
import { t } from "./words";

export interface Layer {
  label: string;
  marks: Mark[];
  /** Shown when it has no marks, if it is not a person's label. */
  empty?: string;
}

export function Layers({ source, layers }: { source: Api["Photo"]; layers: Layer[] }) {
  const photo = usePhoto(source);
  const [viewport] = useState(() => new Viewport(source));
  const [chosen, setChosen] = useState(0);
  const layer = layers[chosen];
  const marks = layer?.marks ?? [];
  return (
    <Loaded of={photo}>
      {(picture) => (
        <div className="photo-detail">
          <PhotoCanvas photo={picture} viewport={viewport} marks={marks} />
          <Stack gap="xs" tabIndex={0} style={{ overflowY: "auto" }}>
            {layers.length > 1 ? (
              <NativeSelect
                aria-label={t("layer")}
                data={layers.map(({ label }, index) => ({ label, value: String(index) }))}
                onChange={(event) => setChosen(Number(event.target.value))}
              />
            ) : (
              <Text size="sm" fw={600}>
                {layers[0]?.label ?? t("noLabels")}
              </Text>
            )}
            {layer && !marks.length && <Text c="dimmed">{layer.empty ?? t("noText")}</Text>}
            {marks.map((mark) => (
              <div key={`${mark.points}${mark.text}`}>
                {mark.points && <Crop photo={picture} points={mark.points} text={mark.text} />}
                <Text component="div" c={mark.illegible ? "dimmed" : undefined}>
                  {mark.illegible ? term("illegible") : (mark.caption ?? mark.text)}{" "}
                  {mark.look === "rejected" && !mark.caption && (
                    <Badge variant="light" color="red">
                      {term("rejected")}
                    </Badge>
                  )}
                  {mark.look === "matched" && !mark.caption && <Badge variant="light">{t("matched")}</Badge>}
                </Text>
              </div>
            ))}
          </Stack>
        </div>
      )}
    </Loaded>
  );
}
