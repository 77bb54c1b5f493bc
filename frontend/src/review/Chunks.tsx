import { Badge, Button, Stack, Text } from "@mantine/core";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { formatDuration, formatMoney, formatPercent } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, QueryResult, ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { formatAccuracy } from "./formatAccuracy";

const t = defineMessages({
  chunks: ["Chunks", "批次"],
  about: [
    "A chunk is a batch of one annotator's tasks. When it closes, {{share}}% of its photos are checked, or more if needed to reach {{floor}} lines or keywords. With at least {{bar}}% correct it is accepted; otherwise it is returned for rework.",
    "批次是一位标注员连续完成的一组任务。批次关闭后抽检 {{share}}% 的照片，文本行或关键词不足 {{floor}} 个则追加。正确率达到 {{bar}}% 即通过，否则整批退回。",
  ],
  aboutWhole: [
    "A chunk is a batch of one annotator's tasks. {{share}}% of the chunks are checked in full, and need {{bar}}% correct to pass. A pass accepts that annotator's waiting chunks unchecked, and a failure sends them to review.",
    "批次是一位标注员连续完成的一组任务。抽取 {{share}}% 的批次全检，通过标准为 {{bar}}%。通过后，该标注员等待中的批次免检通过；否则全部送审。",
  ],
  unchecked: ["Accepted unchecked", "免检通过"],
  interval: ["(95% interval: {{low}} to {{high}})", "（95% 置信区间：{{low}} 至 {{high}}）"],
  checkNow: ["Check now", "立即抽检"],
  chunk: ["Chunk", "批次"],
  photos: ["Photos", "照片数"],
  state: ["Status", "状态"],
  rounds: ["Checks", "抽检"],
  filling: ["In progress", "进行中"],
  waiting: ["Waiting for another chunk's check", "等待其他批次的结果"],
  in_review: ["In review", "审核中"],
  rework: ["In rework", "返工中"],
  accepted: ["Accepted", "已通过"],
  dissolved: ["Reassigned", "已转交他人"],
  open: ["being checked", "检查中"],
  passed: ["passed, {{accuracy}}% of {{units}} correct", "通过，{{units}}中 {{accuracy}}% 正确"],
  overturned: [
    "failure overturned, {{accuracy}}% of {{units}} correct",
    "未通过的结论已撤销，{{units}}中 {{accuracy}}% 正确",
  ],
  failed: ["failed, {{accuracy}}% of {{units}} correct", "未通过，{{units}}中 {{accuracy}}% 正确"],
  full: ["{{count}} lines", "{{count}} 行"],
  full_one: ["one line", "1 行"],
  weak: ["{{count}} keywords", "{{count}} 个关键词"],
  weak_one: ["one keyword", "1 个关键词"],
  confirm: ["{{count}} boxes", "{{count}} 个文本框"],
  confirm_one: ["one box", "1 个文本框"],
  close: ["Close now", "立即关闭"],
  confirmClose: [
    "Unfinished rework will be reassigned to any annotator. Close the chunk?",
    "尚未完成的返工将交给其他人。确定关闭该批次吗？",
  ],
  none: ["No work has been submitted yet.", "还没有提交的工作。"],
});

const COLOURS = {
  filling: "gray",
  waiting: "gray",
  in_review: "blue",
  rework: "yellow",
  accepted: "jade",
  dissolved: "gray",
};

export default function Chunks({ project }: SectionProps) {
  const chunks = usePagedQuery(["chunks", project.id], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/chunks", {
        params: { path: { project_id: project.id }, query: { before } },
      }),
    ),
  );
  const close = useRefreshingMutation((chunk_id: number) =>
    unwrap(api.POST("/api/chunks/{chunk_id}/close", { params: { path: { chunk_id } } })),
  );
  return (
    <Panel
      title={t("chunks")}
      description={t(project.review_plan === "chunks" ? "aboutWhole" : "about", {
        share: project.sample_percent,
        floor: project.sample_floor,
        bar: Number(project.pass_percent),
      })}
    >
      <ErrorAlert error={close.error} />
      <QueryResult of={chunks}>
        {(rows) => (
          <DataTable
            head={[
              t("chunk"),
              term("annotator"),
              term("kind"),
              t("photos"),
              t("state"),
              t("rounds"),
              term("actions"),
            ]}
            empty={t("none")}
          >
            {rows.map((chunk) => (
              <DataRow
                key={chunk.id}
                cells={[
                  chunk.id,
                  chunk.annotator ?? term("imported"),
                  term(chunk.kind),
                  chunk.size,
                  <Badge key="state" variant="light" color={COLOURS[chunk.state]}>
                    {t(chunk.state === "accepted" && !chunk.rounds.length ? "unchecked" : chunk.state)}
                  </Badge>,
                  <Rounds key="rounds" chunk={chunk} currency={project.currency ?? "CNY"} />,
                  ["filling", "waiting", "rework"].includes(chunk.state) && (
                    <Button
                      key="close"
                      size="compact-sm"
                      variant="default"
                      onClick={() =>
                        (chunk.state !== "rework" || window.confirm(t("confirmClose"))) &&
                        close.mutate(chunk.id)
                      }
                    >
                      {t(chunk.state === "waiting" ? "checkNow" : "close")}
                    </Button>
                  ),
                ]}
              />
            ))}
          </DataTable>
        )}
      </QueryResult>
      <ShowMore of={chunks} />
    </Panel>
  );
}

function Rounds({ chunk: { kind, rounds }, currency }: { chunk: Api["Chunk"]; currency: string }) {
  return (
    <Stack gap={2} miw={260}>
      {rounds.map((round) => (
        <Text key={round.round} size="sm">
          {term("round", { number: round.round })} ·{" "}
          {t(round.state, { units: t(kind, { count: round.units }), accuracy: formatAccuracy(round) })}
          {round.state !== "open" &&
            round.accuracy_low < round.accuracy_high &&
            ` ${t("interval", { low: formatPercent(round.accuracy_low), high: formatPercent(round.accuracy_high) })}`}
          {round.cost !== null && (
            <Text span inherit c="dimmed">
              {" "}
              · {formatDuration(round.seconds ?? 0)} · {formatMoney(round.cost, currency)}
            </Text>
          )}
        </Text>
      ))}
    </Stack>
  );
}
