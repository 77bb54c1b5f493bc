import { SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { formatCount, formatDecimal, formatPercent } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel, Statistic } from "../shell/Panel";

const t = defineMessages({
  title: ["Time saved by pre-fill", "预填的效果"],
  about: [
    "A random {{percent}}% of the full tasks open without their pre-fill, val photos first, and are compared with the rest. In a new project every val task does.",
    "随机 {{percent}}% 的完整标注任务不显示预填（验证集照片优先），用于与其余任务对比。项目初期，所有验证集任务都不显示预填。",
  ],
  tooFew: [
    "Results appear once each group has {{count}} timed tasks.",
    "两组各有 {{count}} 项计时任务后才会显示结果。",
  ],
  saved: ["Seconds saved per line", "每行节省的秒数"],
  keptInError: ["Pre-filled lines possibly kept in error", "可能被误留的预填行"],
  interval: ["95% interval {{low}} to {{high}}. ", "95% 区间 {{low}} 至 {{high}}。"],
  faster: ["Pre-fill saves time.", "预填节省了时间。"],
  slower: ["Pre-fill costs time.", "预填反而更费时。"],
  noneShown: ["There is no clear difference.", "差异尚不明显。"],
  kept: [
    "Labels contain this many more of the model's lines when they are pre-filled, so up to this share may be errors.",
    "显示预填时，标注员多保留了这一比例的行，它们可能是错误。",
  ],
  notKept: ["There is no sign that people keep wrong lines.", "没有迹象表明标注员会保留错误的预填。"],
  group: ["Group", "分组"],
  with_prefill: ["With pre-fill", "带预填"],
  without: ["Without pre-fill", "不带预填"],
  tasks: ["Tasks", "任务数"],
  pace: ["Seconds per line", "每行用时（秒）"],
  agreement: ["Model's lines that match the label", "标注与模型一致的行"],
});

function formatInterval({ low, high }: Api["Interval"], format: (value: number) => string): string {
  return t("interval", { low: format(low), high: format(high) });
}

export function PrefillSavings({ project }: { project: Api["Project"] }) {
  const savings = useQuery({
    queryKey: ["savings", project.id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/savings", projectParams(project.id))),
  });
  return (
    <Panel title={t("title")} description={t("about", { percent: project.unassisted_percent })}>
      <QueryResult of={savings}>
        {({ seconds_saved: saved, let_through: through, least_tasks, ...groups }) => (
          <>
            <SimpleGrid cols={{ base: 1, sm: 2 }} display={saved || through ? undefined : "none"}>
              {saved && (
                <Statistic
                  name={t("saved")}
                  value={formatDecimal(saved.value)}
                  note={`${formatInterval(saved, formatDecimal)}${t(saved.low > 0 ? "faster" : saved.high < 0 ? "slower" : "noneShown")}`}
                />
              )}
              {through && (
                <Statistic
                  name={t("keptInError")}
                  value={formatPercent(through.value)}
                  note={`${formatInterval(through, formatPercent)}${t(through.low > 0 ? "kept" : "notKept")}`}
                />
              )}
            </SimpleGrid>
            {!saved && <Text size="sm">{t("tooFew", { count: least_tasks })}</Text>}
            <DataTable head={[t("group"), t("tasks"), t("pace"), t("agreement")]} narrow>
              {(["with_prefill", "without"] as const).map((name) => {
                const { tasks, seconds_per_line: pace, agreement } = groups[name];
                const figures = [
                  pace === null ? "–" : formatDecimal(pace),
                  agreement === null ? "–" : formatPercent(agreement),
                ];
                return <DataRow key={name} cells={[t(name), formatCount(tasks), ...figures]} />;
              })}
            </DataTable>
          </>
        )}
      </QueryResult>
    </Panel>
  );
}
