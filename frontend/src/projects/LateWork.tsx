import { Button, Modal } from "@mantine/core";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { usePages } from "../api/hooks";
import { Layers } from "../gallery/Layers";
import { moment } from "../language/formats";
import { term } from "../language/terms";
import { words } from "../language/words";
import { marksOf } from "../photo/marks";
import { ShowMore } from "../shell/feedback";
import { Panel, Row, Rows } from "../shell/Panel";

const t = words({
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
  const late = usePages(["late", projectId], (before) =>
    answer(
      api.GET("/api/projects/{project_id}/late-work", {
        params: { path: { project_id: projectId }, query: { before, limit: 10 } },
      }),
    ),
  );
  if (!late.data?.length) return null;
  return (
    <Panel title={t("title")} about={t("about")}>
      <Rows head={[term("person"), term("kind"), t("when"), term("actions")]}>
        {late.data.map((work) => (
          <Row
            key={work.id}
            cells={[
              work.username,
              term(work.kind),
              moment(work.saved_at),
              <Button key="show" size="compact-sm" variant="default" onClick={() => setShown(work)}>
                {t("show")}
              </Button>,
            ]}
          />
        ))}
      </Rows>
      <ShowMore of={late} />
      <Modal opened={!!shown} onClose={() => setShown(null)} title={t("title")} size={1200}>
        {shown && (
          <Layers
            source={shown.photo}
            layers={[{ label: `${term(shown.kind)} · ${shown.username}`, marks: marksOf(shown.labels) }]}
          />
        )}
      </Modal>
    </Panel>
  );
}
