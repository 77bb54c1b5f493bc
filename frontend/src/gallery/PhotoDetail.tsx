import { SegmentedControl, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { moment } from "../language/formats";
import { term } from "../language/terms";
import { Loaded } from "../shell/feedback";
import { Row, Rows } from "../shell/Panel";
import { Blurs } from "./Blurs";
import { Choices } from "./Choices";
import { Layers } from "./Layers";
import { layersOf } from "./layersOf";
import { t } from "./words";

export function PhotoDetail({ imageId }: { imageId: number }) {
  const [tab, setTab] = useState<"labels" | "blurs" | "history">("labels");
  const detail = useQuery({
    queryKey: ["image", imageId],
    queryFn: () => answer(api.GET("/api/images/{image_id}", { params: { path: { image_id: imageId } } })),
  });
  return (
    <Loaded of={detail}>
      {(image) => (
        <Stack gap="sm">
          <SegmentedControl
            w="fit-content"
            value={tab}
            onChange={(value) => setTab(value as typeof tab)}
            data={(["labels", "blurs", "history"] as const).map((value) => ({ value, label: t(value) }))}
          />
          {tab === "labels" && <Choices image={image} />}
          {tab === "labels" && <Layers source={image.photo} layers={layersOf(image)} />}
          {tab === "blurs" && <Blurs image={image} />}
          {tab === "history" && <History image={image} />}
        </Stack>
      )}
    </Loaded>
  );
}

function History({ image: { history, near_duplicates } }: { image: Api["ImageDetail"] }) {
  return (
    <>
      <Rows head={[t("when"), t("event"), term("kind"), term("person"), t("note")]}>
        {history.map(({ what, at, who, kind, purpose, note }) => (
          <Row
            key={`${what}${at}${kind}`}
            cells={[
              moment(at),
              purpose === "regular" ? t(what) : `${t(what)} · ${term(purpose)}`,
              kind && term(kind),
              who,
              note,
            ]}
          />
        ))}
      </Rows>
      {near_duplicates.length > 0 && t("nearDuplicates", { names: near_duplicates.join(", ") })}
    </>
  );
}
