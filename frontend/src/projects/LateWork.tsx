import { Button, Modal } from "@mantine/core";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { LabelViewer } from "../gallery/LabelViewer";
import { formatDateTime } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { shapesOf } from "../photo/shapes";
import { ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";

const t = defineMessages({
  title: ["Late work", "迟交的工作"],
  about: [
    "This work arrived after its task had been reassigned, withdrawn, or submitted from another device. It is kept but not used as labels. The time spent still counts.",
    "这些内容提交或保存时，任务已转给他人、被撤回或已从另一台设备提交。内容已保留，但不作为标注；相应工时照常计入。",
  ],
  when: ["Received", "收到时间"],
  show: ["Show", "查看"],
});

export function LateWork({ projectId }: { projectId: number }) {
  const [shown, setShown] = useState<Api["LateWork"] | null>(null);
  const late = usePagedQuery(["late", projectId], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/late-work", {
        params: { path: { project_id: projectId }, query: { before, limit: 10 } },
      }),
    ),
  );
  if (!late.data?.length) return null;
  return (
    <Panel title={t("title")} description={t("about")}>
      <DataTable head={[term("person"), term("kind"), t("when"), term("actions")]}>
        {late.data.map((work) => (
          <DataRow
            key={work.id}
            cells={[
              work.username,
              term(work.kind),
              formatDateTime(work.saved_at),
              <Button key="show" size="compact-sm" variant="default" onClick={() => setShown(work)}>
                {t("show")}
              </Button>,
            ]}
          />
        ))}
      </DataTable>
      <ShowMore of={late} />
      <Modal opened={!!shown} onClose={() => setShown(null)} title={t("title")} size={1200}>
        {shown && (
          <LabelViewer
            source={shown.photo}
            layers={[{ label: `${term(shown.kind)} · ${shown.username}`, shapes: shapesOf(shown.labels) }]}
          />
        )}
      </Modal>
    </Panel>
  );
}
