import { Anchor, Group, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { formatCount } from "../i18n/formats";
import { QueryResult } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { type Field, fieldSetOf, valueName } from "./definitions";
import { t } from "./messages";

const POLL_MS = 2000;

/** How often each field has each value. A count of lines opens them in the Lines view. */
export default function FieldCounts({ project }: { project: Api["Project"] }) {
  const { all, signs: groups } = fieldSetOf(project);
  const found = useQuery({
    queryKey: ["field-counts", project.id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/field-counts", projectParams(project.id))),
    refetchInterval: ({ state }) => (state.data?.unindexed ? POLL_MS : false),
  });
  return (
    <Panel title={t("counts")}>
      <QueryResult of={found}>
        {({ counts, lines, photos, signs, unindexed }) => (
          <>
            <Text size="sm">
              {t("totals", { lines: formatCount(lines), photos: formatCount(photos) })}{" "}
              {groups && t("signCount", { signs: formatCount(signs) })} {unindexed > 0 && t("counting")}
            </Text>
            <SimpleGrid minColWidth={280} spacing="xl">
              {counts.map((count) => {
                const field = all.find(({ id }) => id === count.id);
                const total = count.scope === "line" ? lines : photos;
                return (
                  field && <Distribution key={field.id} {...{ field, count, total }} projectId={project.id} />
                );
              })}
            </SimpleGrid>
          </>
        )}
      </QueryResult>
    </Panel>
  );
}

interface Props {
  projectId: number;
  field: Field;
  count: Api["FieldCount"];
  total: number;
}

function Distribution({ projectId, field, count: { values, empty }, total }: Props) {
  const rows = [...values, { value: "", count: empty }];
  return (
    <Stack component="section" aria-label={field.name} gap={4}>
      <Text fw={600} truncate>
        {field.name} {field.retired && `(${t("retired")})`}
      </Text>
      {rows.map(({ value, count }) => {
        const name = value ? valueName(field, value) : t("empty");
        const colour = value && (field.choices.find(({ id }) => id === value) ?? field).colour;
        const search = new URLSearchParams({ state: "accepted", field: field.id, ...(value && { value }) });
        return (
          <Group key={value} gap="xs" wrap="nowrap" fz="sm">
            <Text inherit w="35%" truncate title={name}>
              {field.scope === "line" ? (
                <Anchor
                  component={Link}
                  href={`/projects/${projectId}/lines?${search}`}
                  inherit
                  underline="always"
                >
                  {name}
                </Anchor>
              ) : (
                name
              )}
            </Text>
            <Progress
              flex={1}
              value={(100 * count) / (total || 1)}
              color={colour || "gray"}
              aria-label={name}
            />
            <Text inherit miw={56} ta="end">
              {formatCount(count)}
            </Text>
          </Group>
        );
      })}
    </Stack>
  );
}
