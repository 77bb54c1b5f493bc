import { SegmentedControl, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable } from "../shell/Panel";
import { BlurEditor } from "./BlurEditor";
import { LabelViewer } from "./LabelViewer";
import { labelLayers } from "./labelLayers";
import { t } from "./messages";
import { SelectionReasons } from "./SelectionReasons";

export function PhotoDetail({ imageId }: { imageId: number }) {
  const [tab, setTab] = useState<"labels" | "blurs" | "history">("labels");
  const detail = useQuery({
    queryKey: ["image", imageId],
    queryFn: () => unwrap(api.GET("/api/images/{image_id}", { params: { path: { image_id: imageId } } })),
  });
  return (
    <QueryResult of={detail}>
      {(image) => (
        <Stack gap="sm">
          <SegmentedControl
            w="fit-content"
            value={tab}
            onChange={(value) => setTab(value as typeof tab)}
            data={(["labels", "blurs", "history"] as const).map((value) => ({ value, label: t(value) }))}
          />
          {tab === "labels" && <SelectionReasons image={image} />}
          {tab === "labels" && <LabelViewer source={image.photo} layers={labelLayers(image)} />}
          {tab === "blurs" && <BlurEditor image={image} />}
          {tab === "history" && <History image={image} />}
        </Stack>
      )}
    </QueryResult>
  );
}

function History({ image: { history, near_duplicates } }: { image: Api["ImageDetail"] }) {
  return (
    <>
      <DataTable head={[t("when"), t("event"), term("kind"), term("person"), t("note")]}>
        {history.map(({ what, at, who, kind, purpose, note }) => (
          <DataRow
            key={`${what}${at}${kind}`}
            cells={[
              formatDateTime(at),
              purpose === "regular" ? t(what) : `${t(what)} · ${term(purpose)}`,
              kind && term(kind),
              who,
              note,
            ]}
          />
        ))}
      </DataTable>
      {near_duplicates.length > 0 && t("nearDuplicates", { names: near_duplicates.join(", ") })}
    </>
  );
}
