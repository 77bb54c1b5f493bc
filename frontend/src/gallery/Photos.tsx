import "./gallery.css";
import { Checkbox, Group, Modal, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { usePages } from "../api/hooks";
import { AddPhotos } from "../datasets/AddPhotos";
import { Blurring } from "../datasets/Blurring";
import type { SectionProps } from "../projects/section";
import { Loaded, ShowMore } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { Actions } from "./Actions";
import { Card } from "./Card";
import { DrawTasks } from "./DrawTasks";
import { type Filter, Filters, STAGES } from "./Filters";
import { PhotoDetail } from "./PhotoDetail";
import { t } from "./words";

export default function Photos({ project, user }: SectionProps) {
  return (
    <>
      <AddPhotos project={project} user={user} />
      <Blurring projectId={project.id} />
      <DrawTasks projectId={project.id} />
      <Gallery projectId={project.id} />
    </>
  );
}

function Gallery({ projectId }: { projectId: number }) {
  const [filter, setFilter] = useState(
    (): Filter => ({ stage: STAGES.find((name) => `#${name}` === window.location.hash) }),
  );
  const [query] = useDebouncedValue(filter, 200);
  const [chosen, setChosen] = useState<number[]>([]);
  const [opened, setOpened] = useState<Api["Card"] | null>(null);
  const cards = usePages(["images", projectId, query], (before) =>
    answer(
      api.GET("/api/projects/{project_id}/images", {
        params: { path: { project_id: projectId }, query: { ...query, before } },
      }),
    ),
  );
  const shown = cards.data?.map((card) => card.id) ?? [];
  // An action never reaches a photo that a filter has since hidden.
  const selected = shown.filter((id) => chosen.includes(id));
  const toggle = (id: number) =>
    setChosen(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);

  return (
    <Panel title={t("photos")}>
      <Filters projectId={projectId} filter={filter} change={setFilter} />
      <Group className="gallery-actions" gap="sm">
        <Checkbox
          label={selected.length ? t("selected", { count: selected.length }) : t("selectAll")}
          checked={selected.length > 0}
          indeterminate={selected.length > 0 && selected.length < shown.length}
          onChange={() => setChosen(selected.length ? [] : shown)}
        />
        <Actions projectId={projectId} images={selected} done={() => setChosen([])} />
      </Group>
      <Loaded of={cards}>
        {(rows) =>
          rows.length ? (
            <ul className="gallery">
              {rows.map((card) => (
                <Card
                  key={card.id}
                  card={card}
                  selected={selected.includes(card.id)}
                  onToggle={() => toggle(card.id)}
                  onOpen={() => setOpened(card)}
                />
              ))}
            </ul>
          ) : (
            <Text c="dimmed">{t("none")}</Text>
          )
        }
      </Loaded>
      <ShowMore of={cards} />
      <Modal opened={!!opened} onClose={() => setOpened(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail imageId={opened.id} />}
      </Modal>
    </Panel>
  );
}
