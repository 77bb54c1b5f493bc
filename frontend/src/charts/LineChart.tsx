import "uplot/dist/uPlot.min.css";
import { ColorSwatch, Group, Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef } from "react";
import uPlot from "uplot";
import { decimal } from "../language/formats";

const COLOURS = ["#0b6b63", "#d9730d", "#5b4bc4"];
const DASHES = [[], [8, 4], [2, 4]];
const STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
const HEIGHT = 190;

interface Props {
  title: string;
  x: number[];
  series: { label: string; values: (number | null)[] }[];
}

export default function LineChart({ title, x, series }: Props) {
  const { ref, width } = useElementSize();
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!width || !holder.current) return;
    const axis = { stroke: "#59636b", grid: { stroke: "#e3e6e3", width: 1 }, ticks: { show: false } };
    const chart = new uPlot(
      {
        width,
        height: HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false },
          y: {
            range: (_, least, most) => [least - (most - least || 1) / 10, most + (most - least || 1) / 10],
          },
        },
        axes: [
          { ...axis, size: 30, incrs: STEPS },
          { ...axis, size: 44 },
        ],
        series: [
          {},
          ...series.map((_, index) => ({
            stroke: COLOURS[index],
            dash: DASHES[index],
            width: 2,
            spanGaps: true,
            points: { show: x.length < 15 },
          })),
        ],
      },
      [x, ...series.map(({ values }) => values)],
      holder.current,
    );
    return () => chart.destroy();
  }, [width, x, series]);
  return (
    <figure ref={ref} style={{ margin: 0, minWidth: 0 }}>
      <Text component="figcaption" size="sm" fw={600}>
        {title}
      </Text>
      <div ref={holder} style={{ height: HEIGHT, overflow: "hidden" }} />
      <Group gap="md">
        {series.map(({ label, values }, index) => {
          const last = values.findLast((value) => value !== null);
          return (
            <Group key={label} gap={6} fz="sm">
              <ColorSwatch size={10} withShadow={false} color={COLOURS[index] ?? "black"} />
              {label} {last == null ? "–" : decimal(last, 2)}
            </Group>
          );
        })}
      </Group>
    </figure>
  );
}
