import "./gallery.css";
import { Checkbox, Group, Modal, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { AddPhotos } from "../datasets/AddPhotos";
import { BlurStatus } from "../datasets/BlurStatus";
import type { SectionProps } from "../projects/section";
import { QueryResult, ShowMore } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { BulkActions } from "./BulkActions";
import { CreateTasksForm } from "./CreateTasksForm";
import { type Filter, Filters, STAGES } from "./Filters";
import { t } from "./messages";
import { PhotoCard } from "./PhotoCard";
import { PhotoDetail } from "./PhotoDetail";

export default function Photos({ project, user }: SectionProps) {
  return (
    <>
      <AddPhotos project={project} user={user} />
      <BlurStatus projectId={project.id} />
      <CreateTasksForm projectId={project.id} />
      <Gallery projectId={project.id} />
    </>
  );
}

function Gallery({ projectId }: { projectId: number }) {
  const [filter, setFilter] = useState(
    (): Filter => ({ stage: STAGES.find((name) => `#${name}` === window.location.hash) }),
  );
  const [query] = useDebouncedValue(filter, 200);
  const [checkedIds, setCheckedIds] = useState<number[]>([]);
  const [opened, setOpened] = useState<Api["Card"] | null>(null);
  const cards = usePagedQuery(["images", projectId, query], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/images", {
        params: { path: { project_id: projectId }, query: { ...query, before } },
      }),
    ),
  );
  const shown = cards.data?.map((card) => card.id) ?? [];
  // Leave out checked photos that a filter has since hidden, so that no action applies to them.
  const selected = shown.filter((id) => checkedIds.includes(id));
  const toggle = (id: number) =>
    setCheckedIds(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);

  return (
    <Panel title={t("photos")}>
      <Filters projectId={projectId} filter={filter} change={setFilter} />
      <Group className="gallery-actions" gap="sm">
        <Checkbox
          label={selected.length ? t("selected", { count: selected.length }) : t("selectAll")}
          checked={selected.length > 0}
          indeterminate={selected.length > 0 && selected.length < shown.length}
          onChange={() => setCheckedIds(selected.length ? [] : shown)}
        />
        <BulkActions projectId={projectId} images={selected} done={() => setCheckedIds([])} />
      </Group>
      <QueryResult of={cards}>
        {(rows) =>
          rows.length ? (
            <ul className="gallery">
              {rows.map((card) => (
                <PhotoCard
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
      </QueryResult>
      <ShowMore of={cards} />
      <Modal opened={!!opened} onClose={() => setOpened(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail imageId={opened.id} />}
      </Modal>
    </Panel>
  );
}
