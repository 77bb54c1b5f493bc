import { Button, Modal, UnstyledButton } from "@mantine/core";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { PhotoDetail } from "../gallery/PhotoDetail";
import { term } from "../i18n/terms";
import { CountForm } from "../shell/CountForm";
import { ErrorAlert, QueryResult, ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { formatScore } from "./formatScore";
import { t } from "./messages";

export function GoldTasks({ project }: { project: Api["Project"] }) {
  const [opened, setOpened] = useState<Api["Gold"] | null>(null);
  const gold = usePagedQuery(["gold", project.id], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/gold", {
        params: { path: { project_id: project.id }, query: { before, limit: 10 } },
      }),
    ),
  );
  const add = useRefreshingMutation((body: Api["ChoiceRequest"]) =>
    unwrap(api.POST("/api/projects/{project_id}/gold/add", { ...projectParams(project.id), body })),
  );
  const retire = useRefreshingMutation(({ image, kind }: Api["Gold"]) =>
    unwrap(
      api.POST("/api/projects/{project_id}/gold/retire", {
        ...projectParams(project.id),
        body: { kind, images: [image] },
      }),
    ),
  );
  return (
    <Panel
      title={t("gold")}
      description={t("goldAbout", { count: project.qualification_tasks, share: project.gold_percent })}
    >
      <CountForm
        label={term("kind")}
        choices={(["full", "weak", "confirm"] as const).map((value) => ({ value, label: term(value) }))}
        defaultCount={30}
        submitLabel={t("addGold")}
        pending={add.isPending}
        result={add.data && t("goldAdded", add.data)}
        onSubmit={(kind, count) => add.mutate({ kind, count })}
      />
      <ErrorAlert error={add.error ?? retire.error} />
      <QueryResult of={gold}>
        {(rows) => (
          <DataTable
            head={[t("photo"), term("kind"), t("answers"), t("right"), term("actions")]}
            empty={t("noGold")}
          >
            {rows.map((one) => (
              <DataRow
                key={`${one.image}${one.kind}`}
                cells={[
                  <UnstyledButton key="photo" display="block" onClick={() => setOpened(one)}>
                    <img className="gold-thumbnail" src={one.thumbnail} alt={one.name} loading="lazy" />
                  </UnstyledButton>,
                  term(one.kind),
                  one.answers,
                  formatScore(one),
                  <Button key="retire" size="compact-sm" variant="default" onClick={() => retire.mutate(one)}>
                    {t("retire")}
                  </Button>,
                ]}
              />
            ))}
          </DataTable>
        )}
      </QueryResult>
      <ShowMore of={gold} />
      <Modal opened={!!opened} onClose={() => setOpened(null)} title={opened?.name} size={1200}>
        {opened && <PhotoDetail projectId={project.id} imageId={opened.image} />}
      </Modal>
    </Panel>
  );
}
