import { SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { count, decimal, percent } from "../language/formats";
import { words } from "../language/words";
import { Loaded } from "../shell/feedback";
import { Figure, Panel, Row, Rows } from "../shell/Panel";

const t = words({
  title: ["Time saved by pre-fill", "预填的效果"],
  about: [
    "A random {{percent}}% of the full tasks open without their pre-fill, and are compared with the rest.",
    "随机 {{percent}}% 的完整标注任务不显示预填，用于与其余任务对比。",
  ],
  tooFew: [
    "Results appear once each group has {{count}} timed tasks.",
    "两组各有 {{count}} 项计时任务后才会显示结果。",
  ],
  saved: ["Seconds saved per line", "每行节省的秒数"],
  letThrough: ["Pre-filled lines possibly kept in error", "可能被误留的预填行"],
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

function interval({ low, high }: Api["Interval"], format: (value: number) => string): string {
  return t("interval", { low: format(low), high: format(high) });
}

export function Savings({ project }: { project: Api["Project"] }) {
  const savings = useQuery({
    queryKey: ["savings", project.id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/savings", inProject(project.id))),
  });
  return (
    <Panel title={t("title")} about={t("about", { percent: project.unassisted_percent })}>
      <Loaded of={savings}>
        {({ seconds_saved: saved, let_through: through, least_tasks, ...groups }) => (
          <>
            <SimpleGrid cols={{ base: 1, sm: 2 }} display={saved || through ? undefined : "none"}>
              {saved && (
                <Figure
                  name={t("saved")}
                  value={decimal(saved.value)}
                  note={`${interval(saved, decimal)}${t(saved.low > 0 ? "faster" : saved.high < 0 ? "slower" : "noneShown")}`}
                />
              )}
              {through && (
                <Figure
                  name={t("letThrough")}
                  value={percent(through.value)}
                  note={`${interval(through, percent)}${t(through.low > 0 ? "kept" : "notKept")}`}
                />
              )}
            </SimpleGrid>
            {!saved && <Text size="sm">{t("tooFew", { count: least_tasks })}</Text>}
            <Rows head={[t("group"), t("tasks"), t("pace"), t("agreement")]} narrow>
              {(["with_prefill", "without"] as const).map((name) => {
                const { tasks, seconds_per_line: pace, agreement } = groups[name];
                const figures = [
                  pace === null ? "–" : decimal(pace),
                  agreement === null ? "–" : percent(agreement),
                ];
                return <Row key={name} cells={[t(name), count(tasks), ...figures]} />;
              })}
            </Rows>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
