import { Alert, Text } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { type Api, answer, api } from "../api/client";
import { FullEditor } from "../editor/FullEditor";
import { term } from "../language/terms";
import { Preload, usePhoto } from "../photo/photo";
import { useWatched } from "../shell/observable";
import { WeakEditor } from "../weak/WeakEditor";
import { Activity } from "./activity";
import { DeliveryState, Refusals } from "./Delivery";
import { Draft } from "./draft";
import { type Ending, outboxOf } from "./outbox";
import { TaskQueue } from "./queue";
import { useSkip } from "./Skip";
import type { EditorProps } from "./task";
import { type Frame, NothingLeft, Pending, Workbench } from "./Workbench";
import { t } from "./words";

const EDITORS = { full: FullEditor, weak: WeakEditor };

interface Props {
  user: Api["User"];
  projectId: number;
  kind: keyof typeof EDITORS;
}

export function LabelPage({ user, projectId, kind }: Props) {
  const outbox = outboxOf(user);
  const queue = useWatched(useState(() => new TaskQueue(projectId, kind, outbox))[0]);
  const openDraft = useRef<Draft>(null);
  useEffect(() => {
    const stop = queue.start();
    return () => {
      stop();
      // A task with work in it stays its author's until the lease runs out.
      if (!openDraft.current?.edited) queue.release();
    };
  }, [queue]);

  const [open, next] = queue.assignments;
  const frame: Frame = {
    projectId,
    title: term(kind),
    status: queue.finished > 0 && (
      <Text size="sm" c="dimmed" className="wide-only">
        {t("done", { count: queue.finished })}
      </Text>
    ),
    alerts: <Refusals outbox={outbox} />,
  };
  return (
    <>
      {next && <Preload photo={next.photo} />}
      {open ? (
        <Task key={open.lease} {...{ user, kind, queue, frame, openDraft }} assignment={open} />
      ) : (
        <Workbench {...frame} status={<DeliveryState outbox={outbox} />}>
          {queue.heldByOthers === null || queue.error ? (
            <Pending of={{ error: queue.error, refetch: () => queue.claim() }} />
          ) : (
            <NothingLeft projectId={projectId} title={t("allDone")} held={queue.heldByOthers} />
          )}
        </Workbench>
      )}
    </>
  );
}

interface TaskProps extends Omit<Props, "projectId"> {
  assignment: Api["Assignment"];
  queue: TaskQueue;
  frame: Frame;
  openDraft: { current: Draft | null };
}

function Task({ user, kind, assignment, queue, frame, openDraft }: TaskProps) {
  const { lease } = assignment;
  const photo = usePhoto(assignment.photo);
  const draft = useWatched(useState(() => new Draft(user, assignment))[0]);
  const [activity] = useState(
    () =>
      new Activity((moments) =>
        answer(
          api.POST("/api/leases/{lease_id}/activity", {
            params: { path: { lease_id: lease } },
            body: { activity: moments },
            keepalive: true,
          }),
        ),
      ),
  );
  const [full, setFull] = useState(false);
  useEffect(() => {
    openDraft.current = draft;
    return draft.start();
  }, [draft, openDraft]);
  useEffect(() => activity.start(), [activity]);

  const finish = (ending: Ending) => {
    try {
      queue.finish({ lease, ending, moments: activity.take() });
    } catch {
      return setFull(true);
    }
    draft.discard();
    openDraft.current = null;
  };
  const skip = useSkip((reason) => finish({ skip: reason }));
  const refusal = draft.trouble && !draft.trouble.passing && t("notSaved", { cause: draft.trouble.message });
  const shown: EditorProps["frame"] = {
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
        {(full || refusal) && (
          <Alert color="red" bg="#fdecea" p="sm">
            {full ? t("storageFull") : refusal}
          </Alert>
        )}
      </>
    ),
  };

  if (photo.data) {
    const Editor = EDITORS[kind];
    return (
      <Editor
        {...{ assignment, draft, skip }}
        photo={photo.data}
        frame={shown}
        submit={(labels) => finish({ labels })}
      />
    );
  }
  return (
    <Workbench {...shown} actions={skip.button}>
      <Pending of={photo} />
    </Workbench>
  );
}
