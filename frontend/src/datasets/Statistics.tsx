import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, projectParams, unwrap } from "../api/client";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";

const t = defineMessages({
  title: ["Statistics of accepted labels", "已通过标注的统计"],
  split: ["Split", "数据划分"],
  images: ["Photos", "照片数"],
  horizontal: ["Horizontal", "水平"],
  vertical: ["Vertical", "竖排"],
  curved: ["Curved", "弯曲"],
  illegible: ["Illegible", "无法辨认"],
  characters: ["Characters", "字符数"],
  chinese: ["Chinese characters", "汉字数"],
  none: ["No label is accepted yet.", "还没有已通过的标注。"],
  both: [
    "Photos with both kinds of label: {{photos}}. Each is in two rows, and counts once in the total of photos.",
    "{{photos}} 张照片同时有两种标注，分别列在两行中，在照片总数中只计一次。",
  ],
  distinct: [
    "Distinct letters and digits: {{distinct}}, of which {{rare}} occur fewer than five times. The most frequent:",
    "共 {{distinct}} 个不同的文字和数字，其中 {{rare}} 个出现不足五次。最常见的有：",
  ],
});

const COUNTS = ["images", "horizontal", "vertical", "curved", "illegible", "characters", "chinese"] as const;

export function Statistics({ projectId }: { projectId: number }) {
  const [shown, setShown] = useState(48);
  const statistics = useQuery({
    queryKey: ["statistics", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/statistics", projectParams(projectId))),
  });
  return (
    <Panel title={t("title")}>
      <QueryResult of={statistics}>
        {({ rows, frequencies, images, distinct, rare }) => {
          const sum = (name: (typeof COUNTS)[number]) => rows.reduce((all, row) => all + row[name], 0);
          const totals = COUNTS.map((name) => formatCount(name === "images" ? images : sum(name)));
          const both = sum("images") - images;
          const body = rows.map((row) => (
            <DataRow
              key={`${row.kind}${row.split}`}
              cells={[
                term(row.kind),
                row.split ? term(row.split) : "–",
                ...COUNTS.map((name) => formatCount(row[name])),
              ]}
            />
          ));
          return (
            <>
              <DataTable
                head={[term("kind"), t("split"), ...COUNTS.map((name) => t(name))]}
                empty={t("none")}
              >
                {rows.length
                  ? [...body, <DataRow key="total" strong cells={[term("total"), "", ...totals]} />]
                  : []}
              </DataTable>
              {both > 0 && <Text size="sm">{t("both", { photos: formatCount(both) })}</Text>}
              {distinct > 0 && (
                <Text size="sm">
                  {t("distinct", { distinct: formatCount(distinct), rare: formatCount(rare) })}
                </Text>
              )}
              <Group gap={4}>
                {frequencies.slice(0, shown).map((one) => (
                  <Text key={one.character} w={64} py={4} ta="center" size="xs" bg="var(--paper)">
                    <Text span display="block" size="xl">
                      {one.character}
                    </Text>
                    {formatCount(one.count)}
                  </Text>
                ))}
              </Group>
              {distinct > shown && (
                <Button variant="default" onClick={() => setShown(4 * shown)}>
                  {term("more")}
                </Button>
              )}
            </>
          );
        }}
      </QueryResult>
    </Panel>
  );
}
