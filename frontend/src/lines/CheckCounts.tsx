import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { formatCount } from "../i18n/formats";
import { checkName } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { t } from "./messages";

export const INDEX_POLL_MS = 2000;

export function useLineChecks(project_id: number, kind: Api["NewTaskKind"], enabled = true) {
  return useQuery({
    queryKey: ["line-checks", project_id, kind],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/lines/checks", {
          params: { path: { project_id }, query: { kind } },
        }),
      ),
    enabled,
    refetchOnWindowFocus: false,
    refetchInterval: ({ state }) => (state.data?.unindexed ? INDEX_POLL_MS : false),
  });
}

interface Props {
  projectId: number;
  kind: Api["NewTaskKind"];
  checks: ReturnType<typeof useLineChecks>;
  active?: string | undefined;
}

/** A link for each check that some lines fail, to the Lines view of those. */
export function CheckCounts({ projectId, kind, checks, active }: Props) {
  const failing = checks.data?.checks.filter(({ check, count }) => count || check === active) ?? [];
  const href = (check: string) =>
    `/projects/${projectId}/lines?${new URLSearchParams({ ...(kind === "weak" && { kind }), ...(check !== active && { check }) })}`;
  return (
    <Group gap="xs" role="group" aria-label={t("checks")} mih={26}>
      <ErrorAlert error={checks.error} />
      {checks.data && !checks.data.unindexed && !failing.length && (
        <Text size="sm" c="dimmed">
          {t("clean")}
        </Text>
      )}
      {failing.map(({ check, count }) => (
        <Button
          key={check}
          component={Link}
          href={href(check)}
          size="compact-sm"
          radius="xl"
          variant={check === active ? "filled" : "light"}
          aria-current={check === active}
        >
          {checkName(check)}: {formatCount(count)}
        </Button>
      ))}
    </Group>
  );
}

export function ChecksPanel({ projectId }: { projectId: number }) {
  return (
    <Panel title={t("checks")} description={t("checksAbout")}>
      <CheckCounts projectId={projectId} kind="full" checks={useLineChecks(projectId, "full")} />
    </Panel>
  );
}
