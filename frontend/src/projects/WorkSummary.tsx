import { SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, projectParams, unwrap } from "../api/client";
import { formatCount, formatDate, formatDuration, formatMoney } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { formatAccuracy } from "../review/formatAccuracy";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel, Statistic } from "../shell/Panel";

const t = defineMessages({
  title: ["Your work", "我的工作"],
  accuracy: ["Accuracy", "正确率"],
  checked: ["of {{count}} lines or keywords checked", "已抽检 {{count}} 个文本行或关键词"],
  unchecked: ["nothing checked yet", "尚无抽检结果"],
  time: ["Active time", "有效工时"],
  timeAbout: ["excluding pauses over a minute", "不含超过一分钟的停顿"],
  earnings: ["Earnings", "收入"],
  earningsAbout: ["at the project's rates", "按项目单价计算"],
  returned: ["Returned", "已退回"],
  none: ["You have not submitted anything yet.", "你还没有提交任何标注。"],
});

export function WorkSummary({ projectId }: { projectId: number }) {
  const record = useQuery({
    queryKey: ["record", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/record", projectParams(projectId))),
  });
  return (
    <Panel title={t("title")}>
      <QueryResult of={record}>
        {(summary) => (
          <>
            <SimpleGrid cols={{ base: 1, xs: 3 }}>
              <Statistic
                name={t("accuracy")}
                value={summary.units ? `${formatAccuracy(summary)}%` : "–"}
                note={t(summary.units ? "checked" : "unchecked", { count: summary.units })}
              />
              <Statistic name={t("time")} value={formatDuration(summary.seconds)} note={t("timeAbout")} />
              <Statistic
                name={t("earnings")}
                value={formatMoney(summary.earnings, summary.currency)}
                note={t("earningsAbout")}
              />
            </SimpleGrid>
            <DataTable
              head={[term("kind"), term("accepted"), term("in_review"), t("returned")]}
              empty={t("none")}
            >
              {summary.work.map((row) => (
                <DataRow
                  key={row.kind}
                  cells={[
                    term(row.kind),
                    formatCount(row.accepted),
                    formatCount(row.in_review),
                    formatCount(row.returned),
                  ]}
                />
              ))}
            </DataTable>
            {summary.adjustments.map((one, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two adjustments may be identical
              <Text key={index} size="sm" style={{ overflowWrap: "anywhere" }}>
                {formatDate(one.day)} · {term("adjustment")} {formatMoney(one.amount, summary.currency)} ·{" "}
                {one.reason}
              </Text>
            ))}
          </>
        )}
      </QueryResult>
    </Panel>
  );
}
