import "./gallery.css";
import { Badge, Button, Checkbox, Group, Modal, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange, usePages } from "../api/hooks";
import { AddPhotos } from "../datasets/AddPhotos";
import { term } from "../language/terms";
import type { SectionProps } from "../projects/ProjectPage";
import { Loaded, Problem, ShowMore } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { DrawTasks } from "./DrawTasks";
import { PhotoDetail } from "./PhotoDetail";
import { t } from "./words";

const STAGES = ["all", "untouched", "in_work", "weak", "flagged", "full"] as const;
const COLOURS = { to_label: "gray", rework: "yellow", in_review: "blue", accepted: "jade" };

export default function Photos({ project }: SectionProps) {
  return (
    <>
      <AddPhotos project={project} />
      <DrawTasks projectId={project.id} />
      <Gallery projectId={project.id} />
    </>
  );
}

function Gallery({ projectId }: { projectId: number }) {
  const [stage, setStage] = useState(
    () => STAGES.find((name) => `#${name}` === window.location.hash) ?? "all",
  );
  const [selected, setSelected] = useState<number[]>([]);
  const [opened, setOpened] = useState<Api["Card"] | null>(null);
  const cards = usePages(["images", projectId, stage], (before) => {
    const query = { before, stage: stage === "all" ? undefined : stage };
    return answer(
      api.GET("/api/projects/{project_id}/images", { params: { path: { project_id: projectId }, query } }),
    );
  });
  const act = useChange(
    async (kind: Api["TaskKind"] | "gold" | null) => {
      const options = inProject(projectId);
      if (kind === "gold") {
        let count = 0;
        for (const kind of ["full", "weak"] as const) {
          const body = { kind, images: selected };
          count += (await answer(api.POST("/api/projects/{project_id}/gold/add", { ...options, body })))
            .count;
        }
        return t("madeGold", { count });
      }
      if (!kind)
        return t(
          "withdrawn",
          await answer(
            api.POST("/api/projects/{project_id}/tasks/withdraw", { ...options, body: { images: selected } }),
          ),
        );
      const made = await answer(
        api.POST("/api/projects/{project_id}/tasks", { ...options, body: { kind, images: selected } }),
      );
      return `${t("created", made)} ${made.count < selected.length ? t("passedOver") : ""}`;
    },
    () => setSelected([]),
  );
  const shown = cards.data?.map((card) => card.id) ?? [];
  const toggle = (id: number) =>
    setSelected(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);

  return (
    <Panel
      title={t("photos")}
      aside={
        <NativeSelect
          aria-label={t("show")}
          data={STAGES.map((value) => ({ value, label: t(value) }))}
          value={stage}
          onChange={(event) => {
            setStage(event.target.value as typeof stage);
            setSelected([]);
          }}
        />
      }
    >
      {shown.length > 0 && (
        <Group className="gallery-actions" gap="sm">
          <Checkbox
            label={selected.length ? t("selected", { count: selected.length }) : t("selectAll")}
            checked={selected.length > 0}
            indeterminate={selected.length > 0 && selected.length < shown.length}
            onChange={() => setSelected(selected.length ? [] : shown)}
          />
          {(
            [
              ["full", "giveFull"],
              ["weak", "giveWeak"],
              ["confirm", "giveConfirm"],
              ["gold", "makeGold"],
              [null, "withdraw"],
            ] as const
          ).map(([kind, label]) => (
            <Button
              key={label}
              size="xs"
              variant={kind ? "light" : "default"}
              disabled={!selected.length || act.isPending}
              onClick={() => act.mutate(kind)}
            >
              {t(label)}
            </Button>
          ))}
          <Text role="status" size="sm">
            {!selected.length && act.data}
          </Text>
        </Group>
      )}
      <Problem error={act.error} />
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

function Card({
  card,
  selected,
  onToggle,
  onOpen,
}: {
  card: Api["Card"];
  selected: boolean;
  onToggle(): void;
  onOpen(): void;
}) {
  return (
    <li data-selected={selected || undefined}>
      <button type="button" onClick={onOpen}>
        <img src={card.thumbnail} alt={card.name} loading="lazy" />
      </button>
      <Checkbox
        className="gallery-select"
        aria-label={t("select", { name: card.name })}
        checked={selected}
        onChange={onToggle}
      />
      <Group justify="space-between" wrap="nowrap" gap={4} px={8} pt={6}>
        <Text size="xs" truncate title={card.name}>
          {card.name}
        </Text>
        <Text size="xs" c="dimmed" flex="none">
          {card.split && term(card.split)}
        </Text>
      </Group>
      <Group gap={4} p={8} pt={4} mih={30}>
        {(["full", "weak", "confirm"] as const).map((kind) => {
          const standing = card[kind];
          return (
            standing && (
              <Badge key={kind} size="sm" variant="light" color={COLOURS[standing]}>
                {t(`${kind}Badge`, { standing: term(standing) })}
              </Badge>
            )
          );
        })}
      </Group>
    </li>
  );
}
