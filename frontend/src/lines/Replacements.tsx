import { Anchor, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { ErrorAlert, ShowMore } from "../shell/loading";
import { t } from "./messages";
import { ReplacedLines, ReplacementTitle } from "./ReplacedLines";

const OUTCOMES = ["replaced", "undone", "left", "kept", "invalid", "unticked"] as const;
const RECENT_MS = 3_600_000;

/** The project's replaces, newest first. A recent one is shown, and the others fold away. */
export function Replacements({ projectId }: { projectId: number }) {
  const [newestJob] = useJobs(projectId, "replace", 1).data ?? [];
  const all = usePagedQuery(["replacements", projectId], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/replacements", {
        params: { path: { project_id: projectId }, query: { before, limit: 10 } },
      }),
    ),
  );
  const replacements = all.data ?? [];
  const recent = replacements
    .slice(0, 1)
    .filter(({ created_at }) => Date.now() - Date.parse(created_at) < RECENT_MS);
  const card = (one: Api["Replacement"]) => (
    <ReplacementCard key={one.id} {...{ projectId, newestJob }} replacement={one} />
  );
  return (
    <>
      {recent.map(card)}
      {replacements.length > recent.length && (
        <Text component="details" size="sm">
          <summary style={{ fontWeight: 600, cursor: "pointer" }}>{t("replaces")}</summary>
          <Stack gap="xs" mt="xs">
            {replacements.slice(recent.length).map(card)}
            <ShowMore of={all} />
          </Stack>
        </Text>
      )}
    </>
  );
}

interface Props {
  projectId: number;
  replacement: Api["Replacement"];
  /** It is polled, and so has the current progress. */
  newestJob: Api["Job"] | undefined;
}

function ReplacementCard({ projectId, replacement, newestJob }: Props) {
  const [listed, setListed] = useState<Api["LineOutcome"] | null>(null);
  const undo = useRefreshingMutation(() =>
    unwrap(
      api.POST("/api/replacements/{replacement_id}/undo", {
        params: { path: { replacement_id: replacement.id } },
      }),
    ),
  );
  const job = (replacement.undo_job ?? replacement.job) as Api["Job"];
  const describe = (outcome: Api["LineOutcome"]) =>
    t(outcome, { count: formatCount(replacement.outcomes[outcome] ?? 0) });
  return (
    <div className="replacement">
      <JobCard job={job.id === newestJob?.id ? newestJob : job}>
        <Group gap="sm">
          <Text fw={550} style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            <ReplacementTitle replacement={replacement} />
          </Text>
          <Text size="sm" c="dimmed">
            {t("startedBy", { name: replacement.created_by })}
          </Text>
          {OUTCOMES.filter((outcome) => replacement.outcomes[outcome]).map((outcome) => (
            <Anchor
              key={outcome}
              component="button"
              size="sm"
              underline="always"
              onClick={() => setListed(outcome)}
            >
              {describe(outcome)}
            </Anchor>
          ))}
          {!replacement.undo_job && (
            <Button
              size="compact-sm"
              variant="default"
              loading={undo.isPending}
              onClick={() => undo.mutate()}
            >
              {t("undo")}
            </Button>
          )}
        </Group>
        <ErrorAlert error={undo.error} />
      </JobCard>
      {listed && (
        <Modal opened onClose={() => setListed(null)} title={describe(listed)} size={1300}>
          <ReplacedLines {...{ projectId, replacement }} outcome={listed} />
        </Modal>
      )}
    </div>
  );
}
