import { Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import Chart from "../charts/Chart";
import { formatDecimal } from "../i18n/formats";
import { term } from "../i18n/terms";
import { t } from "./messages";

const DEFAULT_LEGEND_ACCURACY = 95;

/** Charts the probability that a chunk passes, for the settings in the form, saved or not. */
export function PassProbabilityChart({
  projectId,
  typed,
}: {
  projectId: number;
  typed: Record<string, string>;
}) {
  const [text] = useDebouncedValue(JSON.stringify(typed), 200);
  const query: typeof typed = JSON.parse(text);
  const { data: curve } = useQuery({
    queryKey: ["curve", projectId, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/pass-curve", {
          params: { path: { project_id: projectId }, query },
        }),
      ),
    placeholderData: keepPreviousData,
  });
  if (!curve) return null;
  const inPercent = (value: number) => `${formatDecimal(value)}%`;
  return (
    <div>
      <Chart
        title={t("curve")}
        height={220}
        x={curve.accuracy}
        defaultIndex={curve.accuracy.findIndex((value) => value >= DEFAULT_LEGEND_ACCURACY)}
        formatX={inPercent}
        formatY={inPercent}
        series={[
          { label: term("full"), values: curve.full },
          { label: term("weak"), values: curve.weak },
          { label: t("curveClustered"), values: curve.full_clustered },
        ]}
      />
      <Text size="sm" c="dimmed" mt={4}>
        {t("curveAbout", { lines: formatDecimal(curve.lines_per_image) })}{" "}
        {query.review_plan === "chunks" && t("curveWhole")}
      </Text>
    </div>
  );
}
