import "./gallery.css";
import { Badge, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import type { Api } from "../api/client";
import { useFieldSet, type Values } from "../fields/definitions";
import { signShapes } from "../fields/signShapes";
import { ValueChips } from "../fields/ValueChips";
import { term } from "../i18n/terms";
import { LineCrop } from "../photo/LineCrop";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import type { Shape } from "../photo/shapes";
import { Viewport } from "../photo/viewport";
import { QueryResult } from "../shell/loading";
import { t } from "./messages";

export interface Layer {
  label: string;
  shapes: Shape[];
  photoFields?: Values | undefined;
  /** The message for a layer without shapes, if not "labelled as having no text". */
  empty?: string;
}

export function LabelViewer({ source, layers }: { source: Api["Photo"]; layers: Layer[] }) {
  const photo = usePhoto(source);
  const fieldSet = useFieldSet();
  const [viewport] = useState(() => new Viewport(source));
  const [selected, setSelected] = useState(0);
  const layer = layers[selected];
  const shapes = layer?.shapes ?? [];
  return (
    <QueryResult of={photo}>
      {(picture) => (
        <div className="photo-detail">
          <PhotoCanvas
            photo={picture}
            viewport={viewport}
            shapes={[...shapes, ...(fieldSet.signs ? signShapes(shapes) : [])]}
          />
          <Stack gap="xs" tabIndex={0} style={{ overflowY: "auto" }}>
            {layers.length > 1 ? (
              <NativeSelect
                aria-label={t("layer")}
                data={layers.map(({ label }, index) => ({ label, value: String(index) }))}
                onChange={(event) => setSelected(Number(event.target.value))}
              />
            ) : (
              <Text size="sm" fw={600}>
                {layers[0]?.label ?? t("noLabels")}
              </Text>
            )}
            <ValueChips fieldSet={fieldSet} of={{ fields: layer?.photoFields }} />
            {layer && !shapes.length && <Text c="dimmed">{layer.empty ?? t("noText")}</Text>}
            {shapes.map((shape) => (
              <div key={`${shape.points}${shape.text}`}>
                {shape.points && <LineCrop photo={picture} points={shape.points} text={shape.text} />}
                <Text component="div" c={shape.illegible ? "dimmed" : undefined}>
                  {shape.illegible ? term("illegible") : (shape.caption ?? shape.text)}{" "}
                  <ValueChips fieldSet={fieldSet} of={shape} />
                  {shape.appearance === "rejected" && !shape.caption && (
                    <Badge variant="light" color="red">
                      {term("rejected")}
                    </Badge>
                  )}
                  {shape.appearance === "matched" && !shape.caption && (
                    <Badge variant="light">{t("matched")}</Badge>
                  )}
                </Text>
              </div>
            ))}
          </Stack>
        </div>
      )}
    </QueryResult>
  );
}
