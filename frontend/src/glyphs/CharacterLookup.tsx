import { Checkbox, CloseButton, Group, Loader, Paper, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type RefObject, useEffect, useState } from "react";
import { type Api, ApiError, api, unwrap } from "../api/client";
import type { Point } from "../geometry/points";
import { term } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";
import { blurFocusedElement } from "../work/shortcuts";
import { routeOf, type Subject } from "../work/subject";
import { t } from "./messages";
import { SketchPad } from "./SketchPad";

export interface Drawing {
  box?: Point[];
  strokes?: Point[][];
}

interface Props {
  subject: Subject;
  drawing: Drawing;
  draw(drawing: Drawing): void;
  pick(character: string): void;
  close(): void;
  /** Receives the displayed candidates, for the shortcuts that pick one. */
  candidates: RefObject<string[]>;
}

export function isIndexing(error: unknown): boolean {
  return error instanceof ApiError && error.body.code === "indexing";
}

function describe({ text, by_model }: Api["Candidate"]): string {
  const code = `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  return by_model ? `${code}, ${t("byModel")}` : code;
}

export default function CharacterLookup({ subject, drawing, draw, pick, close, candidates }: Props) {
  const { base, path } = routeOf(subject);
  const [any_rotation, setAnyRotation] = useState(false);
  const body = { ...drawing, any_rotation };
  const lookup = useQuery({
    queryKey: ["lookup", subject, body],
    queryFn: () => unwrap(api.POST(`${base}/lookup`, { params: { path }, body })),
    retry: (_count, error) => isIndexing(error),
    retryDelay: 2000,
    staleTime: "static",
    gcTime: 10_000,
  });
  useEffect(() => {
    candidates.current = lookup.data?.candidates.map(({ text }) => text) ?? [];
  }, [candidates, lookup.data]);
  // Close the on-screen keyboard, which would cover the photo. Picking a candidate reopens it.
  useEffect(() => {
    if (matchMedia("(pointer: coarse)").matches) blurFocusedElement();
  }, []);
  const hasDrawing = !!(drawing.box ?? drawing.strokes);
  const waiting = isIndexing(lookup.failureReason) && lookup.failureReason?.message;
  return (
    // Pressing the panel must not take the focus from the text field.
    <Paper
      className="lookup"
      component="section"
      aria-label={t("lookup")}
      shadow="md"
      p="sm"
      onMouseDown={(event) => event.preventDefault()}
    >
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap" align="start" gap="xs">
          <Text size="sm" role="status">
            {waiting || t(hasDrawing && lookup.data?.candidates.length === 0 ? "noShape" : "hint")}
          </Text>
          <CloseButton aria-label={term("close")} onClick={close} />
        </Group>
        <Group wrap="nowrap" align="start" gap="xs">
          <SketchPad
            strokes={drawing.strokes ?? []}
            change={(strokes) => draw(strokes.length ? { strokes } : {})}
          />
          <Stack gap={4} flex={1}>
            <div className="candidates" style={{ minHeight: 168, alignContent: "start" }}>
              {lookup.isFetching && (hasDrawing || waiting) && <Loader size="sm" m="xs" />}
              {lookup.data?.candidates.map((candidate, place) => (
                <button
                  key={candidate.text}
                  type="button"
                  lang="zh"
                  data-key={place < 9 ? place + 1 : undefined}
                  aria-label={t("insert", candidate)}
                  title={describe(candidate)}
                  data-model={candidate.by_model || undefined}
                  onClick={() => pick(candidate.text)}
                >
                  {candidate.text}
                </button>
              ))}
            </div>
            <Checkbox
              size="xs"
              label={t("anyRotation")}
              checked={any_rotation}
              onChange={(event) => setAnyRotation(event.currentTarget.checked)}
            />
          </Stack>
        </Group>
        <ErrorAlert error={lookup.error} />
      </Stack>
    </Paper>
  );
}
