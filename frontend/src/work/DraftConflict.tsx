import "./conflict.css";
import { Badge, Button, Group, Text, Title } from "@mantine/core";
import { useState } from "react";
import type { Api } from "../api/client";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import { type Photo, usePhoto } from "../photo/photo";
import { type Shape, shapesOf } from "../photo/shapes";
import { Viewport } from "../photo/viewport";
import type { Draft } from "./draft";
import { diffLabels, mergeLabels } from "./draftMerge";
import { EditorLayout } from "./EditorLayout";
import { LoadingScreen } from "./StatusScreen";
import type { TaskProps } from "./task";
import { useTask } from "./useTask";

const t = defineMessages({
  title: ["This task has two versions", "此任务有两个版本"],
  about: [
    "You also worked on it on another device or in another browser. Both versions are kept until you choose.",
    "你还在另一台设备或另一个浏览器中处理过此任务。在你选择之前，两个版本都会保留。",
  ],
  here: ["In this browser", "此浏览器中的版本"],
  there: ["Saved from elsewhere", "在别处保存的版本"],
  keepHere: ["Keep this browser's version", "保留此浏览器的版本"],
  keepThere: ["Keep the other version", "保留别处的版本"],
  keepBoth: ["Merge both versions", "合并两个版本的修改"],
  twice: [
    "If you merge, anything that you changed in both versions appears twice: delete one copy.",
    "若合并，两处都改过的内容会出现两次，请删除其中一条。",
  ],
  count: ["{{all}} in total, {{own}} only in this version", "共 {{all}} 条，其中 {{own}} 条为此版本独有"],
  differs: ["Only in this version", "独有"],
  untyped: ["No text yet", "尚未输入文字"],
});

type Labels = Api["Labels"];

/** Replaces the editor until the user has chosen between this browser's draft and another device's. */
export function DraftConflict({ draft, ...props }: TaskProps & { draft: Draft }) {
  const { layout } = useTask(props);
  const photo = usePhoto(draft.assignment.photo);
  const [here, there] = [draft.currentLabels, draft.conflict?.labels ?? {}];
  const both = mergeLabels(there, here);
  if (!photo.data) {
    return (
      <EditorLayout {...layout}>
        <LoadingScreen of={photo} />
      </EditorLayout>
    );
  }
  return (
    <EditorLayout {...layout} noSidebar>
      <div className="conflict">
        <Group justify="space-between" className="conflict-head">
          <div role="alert">
            <Title order={2}>{t("title")}</Title>
            <Text c="dimmed">
              {t("about")} {both && t("twice")}
            </Text>
          </div>
          {both && <Button onClick={() => draft.resolveConflict(both)}>{t("keepBoth")}</Button>}
        </Group>
        <DraftVersionView
          place="here"
          photo={photo.data}
          labels={here}
          other={there}
          keep={() => draft.resolveConflict(here)}
        />
        <DraftVersionView
          place="there"
          photo={photo.data}
          labels={there}
          other={here}
          keep={() => draft.resolveConflict(there)}
        />
      </div>
    </EditorLayout>
  );
}

interface DraftVersionViewProps {
  place: "here" | "there";
  photo: Photo;
  labels: Labels;
  other: Labels;
  keep(): void;
}

function DraftVersionView({ place, photo, labels, other, keep }: DraftVersionViewProps) {
  const [viewport] = useState(() => new Viewport(photo));
  const { own, shared } = diffLabels(labels, other);
  const ownShapes = shapesOf(own, "edited");
  const shapes: Shape[] = [...ownShapes, ...shapesOf(shared)];
  return (
    <section aria-label={t(place)}>
      <Group justify="space-between" gap="xs">
        <div>
          <Title order={3}>{t(place)}</Title>
          <Text size="sm" c="dimmed">
            {t("count", { all: shapes.length, own: ownShapes.length })}
          </Text>
        </div>
        <Button variant="default" onClick={keep}>
          {t(place === "here" ? "keepHere" : "keepThere")}
        </Button>
      </Group>
      <PhotoCanvas {...{ photo, viewport, shapes }} />
      <ul>
        {shapes.map(({ text, illegible, appearance }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two lines may be identical
          <li key={index}>
            <Text span c={text ? undefined : "dimmed"}>
              {illegible ? term("illegible") : text || t("untyped")}
            </Text>
            {appearance === "rejected" && (
              <Badge variant="light" color="red">
                {term("rejected")}
              </Badge>
            )}
            {index < ownShapes.length && <Badge variant="light">{t("differs")}</Badge>}
          </li>
        ))}
      </ul>
    </section>
  );
}
