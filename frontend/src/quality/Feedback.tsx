import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";
import { answer, api } from "../api/client";
import { useChange, usePages } from "../api/hooks";
import { Problem, ShowMore } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { FaultCard } from "./FaultCard";
import { t } from "./words";

export function Feedback({ projectId }: { projectId: number }) {
  const faults = usePages(["feedback", projectId], (before) =>
    answer(
      api.GET("/api/projects/{project_id}/feedback", {
        params: { path: { project_id: projectId }, query: { before, limit: 5 } },
      }),
    ),
  );
  if (!faults.data?.length) return null;
  return (
    <Panel title={t("feedback")} about={t("feedbackAbout")}>
      {faults.data.map((found) => (
        <FaultCard key={found.id} found={found}>
          {!found.dispute && <Dispute faultId={found.id} />}
        </FaultCard>
      ))}
      <ShowMore of={faults} />
    </Panel>
  );
}

function Dispute({ faultId }: { faultId: number }) {
  const [writing, setWriting] = useState(false);
  const send = useChange((reason: string) =>
    answer(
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
    <form onSubmit={withFields((field) => send.mutate(field("reason")))}>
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
      <Problem error={send.error} />
    </form>
  );
}
