import { Alert } from "@mantine/core";
import { useEffect, useReducer, useState } from "react";
import { DeliveryState } from "./Delivery";
import { Draft } from "./draft";
import { type Ending, outboxOf } from "./outbox";
import type { TaskProps } from "./task";
import { useActivity } from "./useActivity";
import type { Frame } from "./Workbench";
import { t } from "./words";

/** The drafts and the clock of what is open, and the way to finish it. */
export function useTask({ user, assignments, queue, frame }: TaskProps) {
  const [drafts] = useState(() => assignments.map((assignment) => new Draft(user, assignment)));
  const activity = useActivity({ lease: assignments[0]?.lease ?? 0 });
  const [storageFull, setStorageFull] = useState(false);
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const elsewhere = drafts.some((draft) => draft.elsewhere);
  useEffect(() => (elsewhere ? queue.yieldToOtherTab() : undefined), [queue, elsewhere]);
  useEffect(() => {
    queue.drafts = drafts;
    const stops = [...drafts.flatMap((draft) => [draft.subscribe(refresh), draft.start()])];
    return () => {
      for (const stop of stops) stop();
    };
  }, [queue, drafts]);

  const finish = (endings: Ending[]) => {
    const { moments } = activity;
    try {
      queue.finish(
        endings.map((ending, index) => ({
          lease: assignments[index]?.lease ?? 0,
          ending,
          moments: index ? [] : moments,
        })),
      );
    } catch {
      return setStorageFull(true);
    }
    for (const draft of drafts) draft.discard();
  };
  const draft = drafts.find(({ trouble }) => trouble) ?? drafts.find(({ unsaved }) => unsaved);
  const refusal = draft?.trouble && !draft.trouble.passing && t("notSaved", { cause: draft.trouble.message });
  const shown: Frame = {
    ...frame,
    status: (
      <>
        <DeliveryState outbox={outboxOf(user)} draft={draft} />
        {frame.status}
      </>
    ),
    alerts: (
      <>
        {frame.alerts}
        {(storageFull || refusal) && (
          <Alert color="red" bg="var(--wrong-paper)" p="sm">
            {storageFull ? t("storageFull") : refusal}
          </Alert>
        )}
      </>
    ),
  };
  return { drafts, finish, frame: shown };
}
