import { Button, Checkbox, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { ErrorAlert, QueryResult, ShowMore } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { FaultCard } from "./FaultCard";
import { t } from "./messages";

export function Disputes({ projectId }: { projectId: number }) {
  const [all, setAll] = useState(false);
  const disputes = usePagedQuery(["disputes", projectId, all], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/disputes", {
        params: {
          path: { project_id: projectId },
          query: { before, limit: 10, state: all ? undefined : "open" },
        },
      }),
    ),
  );
  return (
    <Panel
      title={t("disputes")}
      description={t("disputesAbout")}
      aside={<Checkbox label={t("decidedToo")} checked={all} onChange={() => setAll(!all)} />}
    >
      <QueryResult of={disputes}>
        {(rows) =>
          rows.length ? (
            rows.map((feedback) => (
              <FaultCard key={feedback.id} feedback={feedback}>
                {feedback.dispute?.state === "open" && <DisputeDecision disputeId={feedback.dispute.id} />}
              </FaultCard>
            ))
          ) : (
            <Text c="dimmed">{t("noDisputes")}</Text>
          )
        }
      </QueryResult>
      <ShowMore of={disputes} />
    </Panel>
  );
}

function DisputeDecision({ disputeId }: { disputeId: number }) {
  const [text, setText] = useState("");
  const decide = useRefreshingMutation((overturn: boolean) =>
    unwrap(
      api.POST("/api/disputes/{dispute_id}/decision", {
        params: { path: { dispute_id: disputeId } },
        body: { overturn, answer: text },
      }),
    ),
  );
  return (
    <>
      <Group gap="xs" mt={4}>
        <TextInput
          aria-label={t("answerField")}
          placeholder={t("answerField")}
          flex="1 1 160px"
          maxLength={500}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {[false, true].map((overturn) => (
          <Button
            key={`${overturn}`}
            variant="default"
            disabled={decide.isPending}
            onClick={() => decide.mutate(overturn)}
          >
            {t(overturn ? "overturn" : "uphold")}
          </Button>
        ))}
      </Group>
      <ErrorAlert error={decide.error} />
    </>
  );
}
