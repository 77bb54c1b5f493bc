import "uplot/dist/uPlot.min.css";
import { ColorSwatch, Group, Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import uPlot from "uplot";
import { formatDecimal } from "../i18n/formats";
import { COLOURS } from "./colours";

const DASHES = [[], [8, 4], [2, 4], [2, 4]];
const STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
const themed = (name: string) => () => getComputedStyle(document.documentElement).getPropertyValue(name);
const AXIS = {
  stroke: themed("--mantine-color-dimmed"),
  grid: { stroke: themed("--rule"), width: 1 },
  ticks: { show: false },
};

export interface Series {
  label: string;
  values: (number | null)[];
  colour?: string;
  /** A forecast has a point, and appears in the legend, only at the last x. */
  forecast?: boolean;
}

interface Props {
  title: string;
  x: number[];
  series: Series[];
  /** Draw stacked bars at integer x instead of lines. */
  bars?: boolean;
  /** Whether x has non-integer values. */
  fractional?: boolean;
  height?: number;
  /** The least and the greatest y that can occur. The axis doesn't pass them. */
  bounds?: readonly [number, number];
  /** The index whose values the legend shows when nothing is hovered; by default the last. */
  defaultIndex?: number;
  /** A name for each x, shown in the legend beside its value. */
  names?: string[];
  formatX?(value: number): string;
  formatY?(value: number): string;
}

/** Return cumulative series for stacked bars, tallest first so that the shorter ones are drawn on top. */
function stacked(series: Series[]): Series[] {
  const upTo = (count: number, at: number) =>
    series.slice(0, count + 1).reduce((sum, { values }) => sum + (values[at] ?? 0), 0);
  return series
    .map((one, index) => ({ ...one, values: one.values.map((_, at) => upTo(index, at)) }))
    .reverse();
}

export default function Chart(props: Props) {
  const {
    title,
    x,
    series,
    bars,
    fractional,
    height = 190,
    bounds = [-Infinity, Infinity],
    defaultIndex,
    names,
    formatX,
    formatY = (value) => formatDecimal(value, 2),
  } = props;
  const { ref, width } = useElementSize();
  const container = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const coloured = series.map((one, index) => ({ ...one, colour: one.colour ?? COLOURS[index] ?? "black" }));
  // biome-ignore lint/correctness/useExhaustiveDependencies: redraw when the values change, not when the arrays do
  useEffect(() => {
    if (!width || !container.current) return;
    const drawn = bars ? stacked(coloured) : coloured;
    const chart = new uPlot(
      {
        width,
        height,
        padding: [10, 24, 0, 0],
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { x: false } },
        hooks: { setCursor: [({ cursor }) => setHovered(cursor.idx ?? null)] },
        scales: {
          x: {
            time: false,
            range: (_, min, max) =>
              bars ? [min - 0.6, max + 0.6] : min < max ? [min, max] : [0, 2 * max || 1],
          },
          y: {
            range: (_, min, max) => {
              const [low, margin] = [bars ? Math.min(min, 0) : min, (max - min || 1) / 20];
              return [Math.max(bars ? low : low - margin, bounds[0]), Math.min(max + margin, bounds[1])];
            },
          },
        },
        axes: [
          {
            ...AXIS,
            size: 30,
            space: 70,
            ...(!fractional && { incrs: STEPS }),
            ...(formatX && { values: (_, ticks) => ticks.map(formatX) }),
          },
          {
            ...AXIS,
            size: 54,
            ...(bars && series.every(({ values }) => values.every(Number.isInteger)) && { incrs: STEPS }),
          },
        ],
        series: [
          {},
          ...drawn.map(({ colour, forecast }, index) =>
            bars
              ? {
                  fill: colour,
                  width: 0,
                  paths: uPlot.paths.bars?.({ size: [0.7, 44] }),
                  points: { show: false },
                }
              : {
                  stroke: colour,
                  dash: DASHES[index],
                  width: 2,
                  spanGaps: true,
                  points: forecast ? { show: true, filter: [x.length - 1] } : { show: x.length < 15 },
                },
          ),
        ],
      },
      [x, ...drawn.map(({ values }) => values)],
      container.current,
    );
    return () => chart.destroy();
  }, [width, JSON.stringify([x, series])]);
  const at = hovered ?? defaultIndex ?? x.length - 1;
  return (
    <figure ref={ref} style={{ margin: 0, minWidth: 0 }}>
      <Text component="figcaption" size="sm" fw={600}>
        {title}
      </Text>
      <div ref={container} style={{ height, overflow: "hidden" }} />
      <Group gap="md" fz="sm" style={{ rowGap: 2 }}>
        {formatX && <b>{formatX(x[at] ?? 0)}</b>}
        {names?.[at]}
        {coloured.map(({ label, values, colour, forecast }) => {
          if (forecast && at < x.length - 1) return null;
          const value = values.slice(0, at + 1).findLast((one) => one !== null);
          return (
            <Group key={label} gap={6}>
              <ColorSwatch size={10} withShadow={false} color={colour} />
              {label} {value == null ? "–" : formatY(value)}
            </Group>
          );
        })}
      </Group>
    </figure>
  );
}
