import "./lines.css";
import { Anchor, Group, Text } from "@mantine/core";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { SendBackButton } from "../edits/SendBackButton";
import { useFieldSet } from "../fields/definitions";
import { formatCount } from "../i18n/formats";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, ShowMore, Spinner } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { pick, useUrlState } from "../shell/urlState";
import { CheckCounts, INDEX_POLL_MS, useLineChecks } from "./CheckCounts";
import { FoundLine } from "./FoundLine";
import { FILTERS, LineFilters } from "./LineFilters";
import { rowKey, unsavedEdits } from "./lineEdits";
import { t } from "./messages";
import { ReplaceForm } from "./ReplaceForm";
import { Replacements } from "./Replacements";

export default function Lines({ project }: SectionProps) {
  const projectId = project.id;
  const fieldSet = useFieldSet();
  const url = useUrlState();
  const filters = pick(url.values, FILTERS);
  const query = pick(url.values, [...FILTERS, "sort"]);
  const kind = filters.kind === "weak" ? "weak" : "full";
  // Rows stay as they are until the search changes, so that an edited line doesn't vanish under the caret.
  const found = useInfiniteQuery({
    queryKey: ["lines", projectId, query],
    queryFn: ({ pageParam: after, signal }) =>
      unwrap(
        api.GET("/api/projects/{project_id}/lines", {
          params: { path: { project_id: projectId }, query: { ...query, after } },
          signal,
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next ?? undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    refetchOnReconnect: ({ state }) => !!state.error,
    refetchInterval: ({ state }) => (state.data?.pages[0]?.unindexed ? INDEX_POLL_MS : false),
  });
  const results = found.data?.pages.flatMap((page) => page.results) ?? [];
  // A change that is not saved yet stays in view, whatever the search.
  const unsaved = unsavedEdits(`${projectId}:${kind}`).map(({ line }) => line);
  const listed = new Set(results.map(rowKey));
  const rows = [
    ...unsaved.filter((line) => !listed.has(rowKey(line))),
    ...new Map(results.map((line) => [rowKey(line), line])).values(),
  ];
  const first = found.data?.pages[0];
  // Counting the checks takes longer than a search, and so comes after it.
  const checks = useLineChecks(projectId, kind, !found.isPending);
  const authors = checks.data?.authors ?? [];
  const person = authors.find(({ id }) => String(id) === filters.person);

  return (
    <>
      {project.role === "admin" && <Replacements projectId={projectId} />}
      <Panel title={t("lines")}>
        <LineFilters {...{ url, authors }} fields={kind === "full" ? fieldSet.all : []} />
        <CheckCounts {...{ projectId, kind, checks }} active={filters.check} />
        <Group justify="space-between" align="end" gap="xs">
          <Group gap="sm">
            <Text role="status" fw={550}>
              {first && t("count", { lines: formatCount(first.count), photos: formatCount(first.photos) })}
            </Text>
            {Object.keys(filters).length > 0 && (
              <Anchor component={Link} href={`/projects/${projectId}/lines`} size="sm" underline="always">
                {t("clear")}
              </Anchor>
            )}
            {person && (
              <SendBackButton
                {...{ projectId, kind }}
                of={{ person }}
                label={t("sendPerson", { name: person.username })}
              />
            )}
          </Group>
          {project.role === "admin" && (
            <ReplaceForm {...{ projectId, filters }} fields={kind === "full" ? fieldSet.ofLines : []} />
          )}
        </Group>
        <ErrorAlert error={found.error} />
        {!!first?.unindexed && (
          <Text size="sm">{t("unindexed", { count: formatCount(first.unindexed) })}</Text>
        )}
        {found.isPending && <Spinner />}
        {first && !first.count && <Text c="dimmed">{t("none")}</Text>}
        {!!first?.count && (
          <Text size="xs" c="dimmed" visibleFrom="sm">
            {t("keys")}
          </Text>
        )}
        <ol className="found-lines" aria-label={t("lines")} aria-busy={found.isPlaceholderData}>
          {rows.map((line) => (
            <FoundLine key={rowKey(line)} {...{ projectId, kind, fieldSet }} found={line} />
          ))}
        </ol>
        <ShowMore of={found} />
      </Panel>
    </>
  );
}
