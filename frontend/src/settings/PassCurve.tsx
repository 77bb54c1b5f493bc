import { Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import Chart from "../charts/Chart";
import { decimal } from "../language/formats";
import { term } from "../language/terms";
import { t } from "./words";

const TELLING_ACCURACY = 95;

/** For the settings as they are typed, saved or not. */
export function PassCurve({ projectId, typed }: { projectId: number; typed: Record<string, string> }) {
  const [text] = useDebouncedValue(JSON.stringify(typed), 200);
  const query: typeof typed = JSON.parse(text);
  const { data: curve } = useQuery({
    queryKey: ["curve", projectId, query],
    queryFn: () =>
      answer(
        api.GET("/api/projects/{project_id}/pass-curve", {
          params: { path: { project_id: projectId }, query },
        }),
      ),
    placeholderData: keepPreviousData,
  });
  if (!curve) return null;
  const inPercent = (value: number) => `${decimal(value)}%`;
  return (
    <div>
      <Chart
        title={t("curve")}
        height={220}
        x={curve.accuracy}
        restAt={curve.accuracy.findIndex((value) => value >= TELLING_ACCURACY)}
        formatX={inPercent}
        formatY={inPercent}
        series={[
          { label: term("full"), values: curve.full },
          { label: term("weak"), values: curve.weak },
          { label: t("curveClustered"), values: curve.full_clustered },
        ]}
      />
      <Text size="sm" c="dimmed" mt={4}>
        {t("curveAbout", { lines: decimal(curve.lines_per_image) })}{" "}
        {query.review_plan === "chunks" && t("curveWhole")}
      </Text>
    </div>
  );
}
