import { Checkbox, CloseButton, Group, Loader, Paper, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type RefObject, useEffect, useState } from "react";
import { type Api, ApiError, answer, api } from "../api/client";
import type { Point } from "../geometry/points";
import { term } from "../language/terms";
import { Problem } from "../shell/feedback";
import { leaveField } from "../work/keys";
import { SketchPad } from "./SketchPad";
import { t } from "./words";

export interface Drawing {
  box?: Point[];
  strokes?: Point[][];
}

interface Props {
  lease: number;
  drawing: Drawing;
  draw(drawing: Drawing): void;
  pick(character: string): void;
  close(): void;
  /** Kept up to date with the candidates on show, for the keys that pick one. */
  offered: RefObject<string[]>;
}

export function isIndexing(error: unknown): boolean {
  return error instanceof ApiError && error.body.code === "indexing";
}

function describe({ text, by_model }: Api["Candidate"]): string {
  const code = `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  return by_model ? `${code}, ${t("byModel")}` : code;
}

export default function Lookup({ lease, drawing, draw, pick, close, offered }: Props) {
  const [any_rotation, setAnyRotation] = useState(false);
  const body = { ...drawing, any_rotation };
  const found = useQuery({
    queryKey: ["lookup", lease, body],
    queryFn: () =>
      answer(api.POST("/api/leases/{lease_id}/lookup", { params: { path: { lease_id: lease } }, body })),
    retry: (_count, error) => isIndexing(error),
    retryDelay: 2000,
    staleTime: "static",
    gcTime: 10_000,
  });
  useEffect(() => {
    offered.current = found.data?.candidates.map(({ text }) => text) ?? [];
  }, [offered, found.data]);
  // An on-screen keyboard would take the photo's room. Picking a candidate brings it back.
  useEffect(() => {
    if (matchMedia("(pointer: coarse)").matches) leaveField();
  }, []);
  const asked = !!(drawing.box ?? drawing.strokes);
  const waiting = isIndexing(found.failureReason) && found.failureReason?.message;
  return (
    // The caret stays in its field.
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
            {waiting || t(asked && found.data?.candidates.length === 0 ? "noShape" : "hint")}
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
              {found.isFetching && (asked || waiting) && <Loader size="sm" m="xs" />}
              {found.data?.candidates.map((candidate, place) => (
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
        <Problem error={found.error} />
      </Stack>
    </Paper>
  );
}
