import { SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";
import { count, day, duration, money } from "../language/formats";
import { term } from "../language/terms";
import { words } from "../language/words";
import { accuracy } from "../review/accuracy";
import { Loaded } from "../shell/feedback";
import { Figure, Panel, Row, Rows } from "../shell/Panel";

const t = words({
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

export function Record({ projectId }: { projectId: number }) {
  const record = useQuery({
    queryKey: ["record", projectId],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/record", inProject(projectId))),
  });
  return (
    <Panel title={t("title")}>
      <Loaded of={record}>
        {(mine) => (
          <>
            <SimpleGrid cols={{ base: 1, xs: 3 }}>
              <Figure
                name={t("accuracy")}
                value={mine.units ? `${accuracy(mine)}%` : "–"}
                note={t(mine.units ? "checked" : "unchecked", { count: mine.units })}
              />
              <Figure name={t("time")} value={duration(mine.seconds)} note={t("timeAbout")} />
              <Figure
                name={t("earnings")}
                value={money(mine.earnings, mine.currency)}
                note={t("earningsAbout")}
              />
            </SimpleGrid>
            <Rows head={[term("kind"), term("accepted"), term("in_review"), t("returned")]} empty={t("none")}>
              {mine.work.map((row) => (
                <Row
                  key={row.kind}
                  cells={[term(row.kind), count(row.accepted), count(row.in_review), count(row.returned)]}
                />
              ))}
            </Rows>
            {mine.adjustments.map((one, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two may be alike
              <Text key={index} size="sm" style={{ overflowWrap: "anywhere" }}>
                {day(one.day)} · {term("adjustment")} {money(one.amount, mine.currency)} · {one.reason}
              </Text>
            ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
