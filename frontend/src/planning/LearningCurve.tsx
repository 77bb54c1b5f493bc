import { Text } from "@mantine/core";
import { Suspense } from "react";
import type { Api } from "../api/client";
import type { Series } from "../charts/Chart";
import { COLOURS } from "../charts/colours";
import { formatCount, formatDecimal } from "../i18n/formats";
import { term } from "../i18n/terms";
import { lazy } from "../shell/lazy";
import { withoutSupersededRuns } from "./curvePoints";
import { t } from "./messages";

const Chart = lazy(() => import("../charts/Chart"));

/**
 * Charts F against man-hours for the training runs so far, and the range that a plan is expected to reach.
 * A project with no full labels in val gets the share of keywords read instead.
 */
export function LearningCurve({
  learning,
  plan,
}: {
  learning: Api["Learning"];
  plan: Api["Plan"] | undefined;
}) {
  const score = learning.curve.some((run) => run.f !== null) ? "f" : "keywords_read";
  const runs = withoutSupersededRuns(learning.curve.filter((run) => run[score] !== null));
  const last = runs.at(-1);
  if (!last) return <Text c="dimmed">{t("noCurve")}</Text>;
  if (!last.hours && !plan?.expected_f) return <Text c="dimmed">{t("noHours")}</Text>;
  const x = runs.map((run) => run.hours);
  const series: Series[] = [{ label: t("runs"), values: runs.map((run) => run[score]) }];
  if (plan?.expected_f) {
    x.push(plan.kinds.reduce((sum, kind) => sum + kind.hours, last.hours + plan.hours_in_hand));
    series[0]?.values.push(null);
    for (const end of ["value", "high", "low"] as const) {
      const values = [...runs.map((run) => (run === last ? run.f : null)), plan.expected_f[end]];
      series.push({ label: t(end), values, colour: COLOURS.at(end === "value" ? 1 : -1), forecast: true });
    }
  }
  return (
    <>
      <Suspense>
        <Chart
          title={t(score === "f" ? "curve" : "keywordCurve", { network: learning.network })}
          x={x}
          series={series}
          height={240}
          bounds={[0, 100]}
          fractional
          formatX={(hours) => t("inHours", { hours: formatCount(Math.round(100 * hours) / 100) })}
          formatY={formatDecimal}
          names={runs.map(({ version }) => term("version", { number: version }))}
        />
      </Suspense>
      {runs.some((run) => !run.hours) && (
        <Text size="sm" c="dimmed">
          {t("imported")}
        </Text>
      )}
    </>
  );
}
