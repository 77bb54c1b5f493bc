import "uplot/dist/uPlot.min.css";
import { ColorSwatch, Group, Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import uPlot from "uplot";
import { decimal } from "../language/formats";
import { COLOURS } from "./colours";

const DASHES = [[], [8, 4], [2, 4], [2, 4]];
const STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
const AXIS = { stroke: "#59636b", grid: { stroke: "#e3e6e3", width: 1 }, ticks: { show: false } };

export interface Series {
  label: string;
  values: (number | null)[];
  colour?: string;
  /** It has a point, and a place in the legend, only at the last x. */
  forecast?: boolean;
}

interface Props {
  title: string;
  x: number[];
  series: Series[];
  /** Stacked bars at whole steps of x, and not lines. */
  bars?: boolean;
  /** Whether x has values between the whole numbers. */
  fractional?: boolean;
  height?: number;
  /** The index whose values the legend gives while the pointer is elsewhere; by default the last. */
  restAt?: number;
  /** What the legend calls each x, beside its value. */
  names?: string[];
  formatX?(value: number): string;
  formatY?(value: number): string;
}

/** The tallest first, so that each is drawn over the one that stands on it. */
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
    restAt,
    names,
    formatX,
    formatY = (value) => decimal(value, 2),
  } = props;
  const { ref, width } = useElementSize();
  const holder = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  const coloured = series.map((one, index) => ({ ...one, colour: one.colour ?? COLOURS[index] ?? "black" }));
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is drawn anew for new numbers, not for new arrays
  useEffect(() => {
    if (!width || !holder.current) return;
    const drawn = bars ? stacked(coloured) : coloured;
    const chart = new uPlot(
      {
        width,
        height,
        padding: [10, 24, 0, 0],
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { x: false } },
        hooks: { setCursor: [({ cursor }) => setPointed(cursor.idx ?? null)] },
        scales: {
          x: {
            time: false,
            range: (_, least, most) =>
              bars ? [least - 0.6, most + 0.6] : least < most ? [least, most] : [0, 2 * most || 1],
          },
          y: {
            range: (_, least, most) => {
              const [low, margin] = [bars ? Math.min(least, 0) : least, (most - least || 1) / 20];
              return [bars ? low : low - margin, most + margin];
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
      holder.current,
    );
    return () => chart.destroy();
  }, [width, JSON.stringify([x, series])]);
  const at = pointed ?? restAt ?? x.length - 1;
  return (
    <figure ref={ref} style={{ margin: 0, minWidth: 0 }}>
      <Text component="figcaption" size="sm" fw={600}>
        {title}
      </Text>
      <div ref={holder} style={{ height, overflow: "hidden" }} />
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
