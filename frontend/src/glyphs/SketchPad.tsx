import "./glyphs.css";
import { Button, Group, Stack } from "@mantine/core";
import { type PointerEvent, useState } from "react";
import type { Point } from "../geometry/points";
import { t } from "./messages";

/** The server's limits. */
const MAX_POINTS = 200;
const MAX_STROKES = 100;

function pointerPosition({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [Math.round(clientX - left), Math.round(clientY - top)];
}

function downsample(stroke: Point[]): Point[] {
  const step = Math.ceil(stroke.length / MAX_POINTS);
  return stroke.filter((_, index) => index % step === 0);
}

export function SketchPad({ strokes, change }: { strokes: Point[][]; change(strokes: Point[][]): void }) {
  const [activeStroke, setActiveStroke] = useState<Point[] | null>(null);
  const shown = activeStroke ? [...strokes, activeStroke] : strokes;
  return (
    <Stack gap={4} flex="none">
      <svg
        className="sketch-pad"
        role="img"
        aria-label={t("pad")}
        onPointerDown={(event) => {
          if (event.button || !event.isPrimary || strokes.length >= MAX_STROKES) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setActiveStroke([pointerPosition(event)]);
        }}
        onPointerMove={(event) => {
          const place = pointerPosition(event);
          if (event.isPrimary) setActiveStroke((stroke) => stroke && [...stroke, place]);
        }}
        onPointerUp={(event) => {
          if (!activeStroke || !event.isPrimary) return;
          change([...strokes, downsample([...activeStroke, pointerPosition(event)])]);
          setActiveStroke(null);
        }}
        onPointerCancel={() => setActiveStroke(null)}
      >
        <path d={shown.map((stroke) => `M${stroke[0]} ${stroke.join(" ")}`).join("")} />
      </svg>
      <Group gap={4}>
        <Button
          size="compact-xs"
          variant="default"
          disabled={!strokes.length}
          onClick={() => change(strokes.slice(0, -1))}
        >
          {t("undo")}
        </Button>
        <Button size="compact-xs" variant="default" disabled={!strokes.length} onClick={() => change([])}>
          {t("clear")}
        </Button>
      </Group>
    </Stack>
  );
}
