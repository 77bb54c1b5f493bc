import { Button, Group, Modal, NativeSelect, Text, TextInput, UnstyledButton } from "@mantine/core";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange, usePages } from "../api/hooks";
import { PhotoDetail } from "../gallery/PhotoDetail";
import { term } from "../language/terms";
import { Loaded, Problem, ShowMore } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel, Row, Rows } from "../shell/Panel";
import { score } from "./score";
import { t } from "./words";

export function Gold({ project }: { project: Api["Project"] }) {
  const [opened, setOpened] = useState<Api["Gold"] | null>(null);
  const gold = usePages(["gold", project.id], (before) =>
    answer(
      api.GET("/api/projects/{project_id}/gold", {
        params: { path: { project_id: project.id }, query: { before, limit: 10 } },
      }),
    ),
  );
  const add = useChange((body: Api["ChoiceRequest"]) =>
    answer(api.POST("/api/projects/{project_id}/gold/add", { ...inProject(project.id), body })),
  );
  const retire = useChange(({ image, kind }: Api["Gold"]) =>
    answer(
      api.POST("/api/projects/{project_id}/gold/retire", {
        ...inProject(project.id),
        body: { kind, images: [image] },
      }),
    ),
  );
  return (
    <Panel
      title={t("gold")}
      about={t("goldAbout", { count: project.qualification_tasks, share: project.gold_percent })}
    >
      <form
        onSubmit={withFields((field) =>
          add.mutate({ kind: field("kind") as Api["TaskKind"], count: Number(field("count")) }),
        )}
      >
        <Group align="end">
          <NativeSelect
            name="kind"
            label={term("kind")}
            data={(["full", "weak", "confirm"] as const).map((value) => ({ value, label: term(value) }))}
          />
          <TextInput
            name="count"
            type="number"
            label={t("howMany")}
            defaultValue={30}
            min={1}
            w={120}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={add.isPending}>
            {t("addGold")}
          </Button>
          <Text role="status" size="sm" pb={8}>
            {add.data && t("goldAdded", add.data)}
          </Text>
        </Group>
      </form>
      <Problem error={add.error ?? retire.error} />
      <Loaded of={gold}>
        {(rows) => (
          <Rows
            head={[t("photo"), term("kind"), t("answers"), t("right"), term("actions")]}
            empty={t("noGold")}
          >
            {rows.map((one) => (
              <Row
                key={`${one.image}${one.kind}`}
                cells={[
                  <UnstyledButton key="photo" display="block" onClick={() => setOpened(one)}>
                    <img className="gold-thumbnail" src={one.thumbnail} alt={one.name} loading="lazy" />
                  </UnstyledButton>,
                  term(one.kind),
                  one.answers,
                  score(one),
                  <Button key="retire" size="compact-sm" variant="default" onClick={() => retire.mutate(one)}>
                    {t("retire")}
                  </Button>,
                ]}
              />
            ))}
          </Rows>
        )}
      </Loaded>
      <ShowMore of={gold} />
      <Modal opened={!!opened} onClose={() => setOpened(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail imageId={opened.image} />}
      </Modal>
    </Panel>
  );
}
