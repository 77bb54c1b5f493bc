import "./glyphs.css";
import { Button, Group, Stack } from "@mantine/core";
import { type PointerEvent, useState } from "react";
import type { Point } from "../geometry/points";
import { t } from "./words";

/** What the server takes. */
const MOST_POINTS = 200;
const MOST_STROKES = 100;

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [Math.round(clientX - left), Math.round(clientY - top)];
}

function thinned(stroke: Point[]): Point[] {
  const step = Math.ceil(stroke.length / MOST_POINTS);
  return stroke.filter((_, index) => index % step === 0);
}

export function SketchPad({ strokes, change }: { strokes: Point[][]; change(strokes: Point[][]): void }) {
  const [wet, setWet] = useState<Point[] | null>(null);
  const shown = wet ? [...strokes, wet] : strokes;
  return (
    <Stack gap={4} flex="none">
      <svg
        className="sketch-pad"
        role="img"
        aria-label={t("pad")}
        onPointerDown={(event) => {
          if (event.button || !event.isPrimary || strokes.length >= MOST_STROKES) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setWet([placeOf(event)]);
        }}
        onPointerMove={(event) => {
          const place = placeOf(event);
          if (event.isPrimary) setWet((stroke) => stroke && [...stroke, place]);
        }}
        onPointerUp={(event) => {
          if (!wet || !event.isPrimary) return;
          change([...strokes, thinned([...wet, placeOf(event)])]);
          setWet(null);
        }}
        onPointerCancel={() => setWet(null)}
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
