import { Anchor, Group, NativeSelect } from "@mantine/core";
import { useState } from "react";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { QueryResult, ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import type { SectionProps } from "./section";

const t = defineMessages({
  title: ["Tasks", "任务"],
  about: [
    "The person is the one who has the task open, who it is kept for, or who made its label.",
    "“人员”指正在处理该任务的人、任务为其保留的人，或完成标注的人。",
  ],
  photo: ["Photo", "照片"],
  erased: ["Erased", "已删除"],
  state: ["State", "状态"],
  anyKind: ["Any type", "全部类型"],
  anyState: ["All but withdrawn", "除已撤回外的全部"],
  none: ["No such task.", "没有符合条件的任务。"],
  blurring: ["Waiting to be blurred", "等待模糊处理"],
  open: ["To label", "待标注"],
  leased: ["Being labelled", "标注中"],
  submitted: ["Submitted", "已提交"],
  accepted: ["Accepted", "已通过"],
  cancelled: ["Withdrawn", "已撤回"],
});

const KINDS = ["full", "weak", "confirm"] as const;
const STATES = ["blurring", "open", "leased", "submitted", "accepted", "cancelled"] as const;

export default function Tasks({ project }: SectionProps) {
  const [kind, setKind] = useState<Api["ListedTask"]["kind"]>();
  const [state, setState] = useState<Api["ListedTask"]["state"]>();
  const tasks = usePagedQuery(["tasks", project.id, kind, state], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/tasks", {
        params: { path: { project_id: project.id }, query: { before, kind, state } },
      }),
    ),
  );
  return (
    <Panel title={t("title")} description={t("about")}>
      <Group gap="xs">
        <NativeSelect
          aria-label={term("kind")}
          data={[
            { value: "", label: t("anyKind") },
            ...KINDS.map((value) => ({ value, label: term(value) })),
          ]}
          onChange={(event) => setKind(KINDS.find((one) => one === event.target.value))}
        />
        <NativeSelect
          aria-label={t("state")}
          data={[{ value: "", label: t("anyState") }, ...STATES.map((value) => ({ value, label: t(value) }))]}
          onChange={(event) => setState(STATES.find((one) => one === event.target.value))}
        />
      </Group>
      <QueryResult of={tasks}>
        {(rows) => (
          <DataTable head={[t("photo"), term("kind"), t("state"), term("person")]} empty={t("none")}>
            {rows.map((task) => (
              <DataRow
                key={task.id}
                cells={[
                  <Anchor
                    key="photo"
                    component={Link}
                    href={`/projects/${project.id}/photos?photo=${task.image}`}
                    inherit
                    style={{ overflowWrap: "anywhere" }}
                  >
                    {task.name || t("erased")}
                  </Anchor>,
                  term(task.kind) + (task.purpose === "regular" ? "" : ` · ${term(task.purpose)}`),
                  t(task.state) + (task.round > 1 ? ` · ${term("round", { number: task.round })}` : ""),
                  task.username ?? "–",
                ]}
              />
            ))}
          </DataTable>
        )}
      </QueryResult>
      <ShowMore of={tasks} />
    </Panel>
  );
}
