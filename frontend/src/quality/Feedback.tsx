import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, ShowMore } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { FaultCard } from "./FaultCard";
import { t } from "./messages";

export function Feedback({ projectId }: { projectId: number }) {
  const faults = usePagedQuery(["feedback", projectId], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/feedback", {
        params: { path: { project_id: projectId }, query: { before, limit: 5 } },
      }),
    ),
  );
  if (!faults.data?.length) return null;
  return (
    <Panel title={t("feedback")} description={t("feedbackAbout")}>
      {faults.data.map((feedback) => (
        <FaultCard key={feedback.id} feedback={feedback}>
          {!feedback.dispute && <DisputeForm faultId={feedback.id} />}
        </FaultCard>
      ))}
      <ShowMore of={faults} />
    </Panel>
  );
}

function DisputeForm({ faultId }: { faultId: number }) {
  const [writing, setWriting] = useState(false);
  const send = useRefreshingMutation((reason: string) =>
    unwrap(
      api.POST("/api/faults/{fault_id}/dispute", {
        params: { path: { fault_id: faultId } },
        body: { reason },
      }),
    ),
  );
  if (!writing) {
    return (
      <Button size="compact-sm" variant="default" w="fit-content" onClick={() => setWriting(true)}>
        {t("dispute")}
      </Button>
    );
  }
  return (
    <form onSubmit={onSubmitFields((field) => send.mutate(field("reason")))}>
      <Group gap="xs" mb={4}>
        <TextInput
          name="reason"
          aria-label={t("why")}
          placeholder={t("why")}
          flex="1 1 160px"
          maxLength={500}
          required
          autoFocus
        />
        <Button type="submit" loading={send.isPending}>
          {t("send")}
        </Button>
      </Group>
      <ErrorAlert error={send.error} />
    </form>
  );
}
