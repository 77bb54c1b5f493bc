import "./gallery.css";
import { Badge, NativeSelect, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { term } from "../language/terms";
import { Crop } from "../photo/Crop";
import { type Mark, marksOf } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { usePhoto } from "../photo/photo";
import { Viewport } from "../photo/viewport";
import { Loaded } from "../shell/feedback";
import { t } from "./words";

interface Layer {
  label: string;
  marks: Mark[];
}

function layersOf({ annotations, suggestion }: Api["ImageDetail"]): Layer[] {
  const layers = annotations.map(({ kind, author, round, purpose, correction, accepted, labels }) => ({
    label: [
      term(kind),
      author ?? term("imported"),
      correction && term("correction"),
      purpose !== "regular" ? term(purpose) : accepted ? term("accepted") : term("round", { number: round }),
    ]
      .filter(Boolean)
      .join(" · "),
    marks: marksOf(labels),
  }));
  if (!suggestion) return layers;
  const number = suggestion.model_version;
  const source =
    number === null ? term("imported") : number ? term("version", { number }) : term("pretrained");
  const marks = [
    ...marksOf({ lines: suggestion.matches }, "matched"),
    ...marksOf({ lines: suggestion.readings }, "suggested"),
  ];
  return [...layers, { label: t("suggestion", { source }), marks }];
}

export function PhotoDetail({ imageId }: { imageId: number }) {
  const detail = useQuery({
    queryKey: ["image", imageId],
    queryFn: () => answer(api.GET("/api/images/{image_id}", { params: { path: { image_id: imageId } } })),
  });
  return <Loaded of={detail}>{(image) => <Layers source={image.photo} layers={layersOf(image)} />}</Loaded>;
}

export function Layers({ source, layers }: { source: Api["Photo"]; layers: Layer[] }) {
  const photo = usePhoto(source);
  const [viewport] = useState(() => new Viewport(source));
  const [chosen, setChosen] = useState(0);
  const marks = layers[chosen]?.marks ?? [];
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
            {layers.length > 0 && !marks.length && <Text c="dimmed">{t("noText")}</Text>}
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
                  {mark.look === "matched" && <Badge variant="light">{t("matched")}</Badge>}
                </Text>
              </div>
            ))}
          </Stack>
        </div>
      )}
    </Loaded>
  );
}
