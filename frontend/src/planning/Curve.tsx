import { Text } from "@mantine/core";
import { lazy, Suspense } from "react";
import type { Api } from "../api/client";
import { decimal } from "../language/formats";
import { t } from "./words";

const Chart = lazy(() => import("../charts/Chart"));

/** The runs so far, and from the last of them the range that a plan should reach. */
export function Curve({ points, plan }: { points: Api["CurvePoint"][]; plan: Api["Plan"] | undefined }) {
  const runs = points.toSorted((a, b) => a.hours - b.hours);
  const last = runs.at(-1);
  if (!last) return <Text c="dimmed">{t("noCurve")}</Text>;
  if (!last.hours && !plan?.expected_f) return <Text c="dimmed">{t("noHours")}</Text>;
  const x = runs.map((run) => run.hours);
  const series = [{ label: t("runs"), values: runs.map((run): number | null => run.f) }];
  if (plan?.expected_f) {
    x.push(plan.kinds.reduce((sum, kind) => sum + kind.hours, last.hours + plan.hours_in_hand));
    series[0]?.values.push(null);
    for (const end of ["value", "high", "low"] as const) {
      const values = [...runs.map((run) => (run === last ? run.f : null)), plan.expected_f[end]];
      series.push({ label: t(end), values });
    }
  }
  return (
    <>
      <Suspense>
        <Chart
          title={t("curve")}
          x={x}
          series={series}
          height={240}
          fractional
          formatX={(hours) => t("inHours", { hours: decimal(hours, last.hours < 10 ? 2 : 0) })}
          formatY={decimal}
        />
      </Suspense>
      {runs.some((run) => !run.hours) && (
        <Text size="sm" c="dimmed">
          {t("imported")}
        </Text>
      )}
      {runs.some((run) => run.flattered) && (
        <Text size="sm" c="dimmed">
          {t("flattered")}
        </Text>
      )}
    </>
  );
}
