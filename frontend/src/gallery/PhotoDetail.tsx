import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { editLink } from "../edits/links";
import { SendBackButton } from "../edits/SendBackButton";
import { ExampleButton } from "../guidance/ExampleButton";
import { QueryResult } from "../shell/loading";
import { ShortId } from "../work/ShortId";
import { BlurEditor } from "./BlurEditor";
import { History } from "./History";
import { LabelViewer } from "./LabelViewer";
import { labelLayers } from "./labelLayers";
import { t } from "./messages";
import { SelectionReasons } from "./SelectionReasons";

export function useImage(imageId: number) {
  return useQuery({
    queryKey: ["image", imageId],
    queryFn: () => unwrap(api.GET("/api/images/{image_id}", { params: { path: { image_id: imageId } } })),
  });
}

interface Props {
  projectId: number;
  imageId: number;
  /** Further controls, at the end of the top row. */
  children?: ReactNode;
}

export function PhotoDetail({ projectId, imageId, children }: Props) {
  const [tab, setTab] = useState<"labels" | "blurs" | "history">("labels");
  const detail = useImage(imageId);
  return (
    <Stack gap="sm" mih="70dvh">
      <Group gap="xs">
        <SegmentedControl
          value={tab}
          onChange={(value) => setTab(value as typeof tab)}
          data={(["labels", "blurs", "history"] as const).map((value) => ({ value, label: t(value) }))}
        />
        {detail.data && <Actions projectId={projectId} image={detail.data} />}
        {children}
      </Group>
      <QueryResult of={detail}>
        {(image) => (
          <Stack key={image.id} gap="sm">
            <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
              <ShortId photoKey={image.key} />
              {Object.entries(image.columns).map(([name, value]) => ` · ${name}: ${value}`)}
            </Text>
            {tab === "labels" && <SelectionReasons image={image} />}
            {tab === "labels" && <LabelViewer source={image.photo} layers={labelLayers(image)} />}
            {tab === "blurs" && <BlurEditor image={image} />}
            {tab === "history" && <History image={image} />}
          </Stack>
        )}
      </QueryResult>
    </Stack>
  );
}

function Actions({ projectId, image }: { projectId: number; image: Api["ImageDetail"] }) {
  const kinds = (["full", "weak"] as const).filter((kind) => image.privacy !== "waiting" && image[kind]);
  return (
    <>
      {kinds
        .filter((kind) => image[kind] === "accepted" || image[kind] === "in_review")
        .map((kind) => (
          <Button key={kind} component={Link} {...editLink(projectId, kind, image.key)} size="xs">
            {t(`edit_${kind}`)}
          </Button>
        ))}
      {kinds.length > 0 && (
        <SendBackButton
          projectId={projectId}
          of={{ images: [image.id] }}
          disabled={!kinds.some((kind) => image[kind] === "accepted")}
        />
      )}
      <ExampleButton image={image} />
    </>
  );
}
