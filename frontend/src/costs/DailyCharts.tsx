import { SimpleGrid, Text } from "@mantine/core";
import type { Api } from "../api/client";
import Chart from "../charts/Chart";
import { COLOURS } from "../charts/colours";
import { formatCount, formatDate, formatMoney } from "../i18n/formats";
import { term } from "../i18n/terms";
import { Panel } from "../shell/Panel";
import { ACTIVITIES, t } from "./messages";

const DAY_MS = 86_400_000;
const MIN_DAYS = 7;

export function DailyCharts({ project, board }: { project: Api["Project"]; board: Api["Dashboard"] }) {
  const days = new Map(board.days.map((one) => [Date.parse(one.day) / DAY_MS, one.activities]));
  const last = Math.max(...days.keys());
  const length = Math.max(last - Math.min(...days.keys()) + 1, MIN_DAYS);
  const x = Array.from({ length }, (_, index) => last - length + 1 + index);
  const chart = (
    title: string,
    measure: (one: Api["DayActivity"]) => number,
    formatY?: (value: number) => string,
  ) => (
    <Chart
      {...{ title, x, formatY }}
      bars
      formatX={(value) => formatDate(value * DAY_MS, { month: "short", day: "numeric" })}
      series={[...ACTIVITIES, "adjustment" as const]
        .map((name, index) => ({
          label: term(name),
          colour: COLOURS[index],
          values: x.map((at) => {
            const found = days.get(at)?.find(({ activity }) => activity === name);
            return found ? measure(found) : 0;
          }),
        }))
        .filter(({ values }, index) => !index || values.some(Boolean))}
    />
  );
  return (
    <Panel title={t("days")} description={t("daysAbout", { zone: project.time_zone })}>
      {days.size ? (
        <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
          {chart(t("manHours"), ({ seconds }) => seconds / 3600)}
          {chart(
            t("cost"),
            ({ cost }) => Number(cost),
            (value) => formatMoney(value, board.currency),
          )}
          {chart(t("acceptedImages"), ({ images }) => images, formatCount)}
        </SimpleGrid>
      ) : (
        <Text c="dimmed">{t("noHours")}</Text>
      )}
    </Panel>
  );
}
