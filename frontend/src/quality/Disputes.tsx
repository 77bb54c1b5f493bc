import { Button, Checkbox, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { answer, api } from "../api/client";
import { useChange, usePages } from "../api/hooks";
import { Loaded, Problem, ShowMore } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { FaultCard } from "./FaultCard";
import { t } from "./words";

export function Disputes({ projectId }: { projectId: number }) {
  const [all, setAll] = useState(false);
  const disputes = usePages(["disputes", projectId, all], (before) =>
    answer(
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
      about={t("disputesAbout")}
      aside={<Checkbox label={t("decidedToo")} checked={all} onChange={() => setAll(!all)} />}
    >
      <Loaded of={disputes}>
        {(rows) =>
          rows.length ? (
            rows.map((found) => (
              <FaultCard key={found.id} found={found}>
                {found.dispute?.state === "open" && <Decision disputeId={found.dispute.id} />}
              </FaultCard>
            ))
          ) : (
            <Text c="dimmed">{t("noDisputes")}</Text>
          )
        }
      </Loaded>
      <ShowMore of={disputes} />
    </Panel>
  );
}

function Decision({ disputeId }: { disputeId: number }) {
  const [text, setText] = useState("");
  const decide = useChange((overturn: boolean) =>
    answer(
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
      <Problem error={decide.error} />
    </>
  );
}
