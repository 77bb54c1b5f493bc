import { Button, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import type { Api } from "../api/client";
import { ConfirmSheet } from "../confirm/ConfirmSheet";
import { FullEditor } from "../editor/FullEditor";
import { term } from "../language/terms";
import { Preload, usePhoto } from "../photo/photo";
import { useWatched } from "../shell/observable";
import { WeakEditor } from "../weak/WeakEditor";
import { DeliveryState, Refusals } from "./Delivery";
import type { Draft } from "./draft";
import { Interlude, NothingLeft, Pending } from "./Interlude";
import { outboxOf } from "./outbox";
import { TaskQueue } from "./queue";
import { useSkip } from "./Skip";
import type { TaskProps } from "./task";
import { useTask } from "./useTask";
import { type Frame, Workbench } from "./Workbench";
import { t } from "./words";

interface Props {
  user: Api["User"];
  projectId: number;
  kind: Api["TaskKind"];
}

export function LabelPage({ user, projectId, kind }: Props) {
  const outbox = useWatched(outboxOf(user));
  const queue = useWatched(useState(() => new TaskQueue(projectId, kind, outbox))[0]);
  useEffect(() => queue.start(), [queue]);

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
  const [first] = queue.open;
  if (first) {
    const Task = kind === "confirm" ? ConfirmSheet : PhotoTask;
    return (
      <>
        {queue.next && <Preload photo={queue.next.photo} />}
        <Task key={first.lease} {...{ user, queue, frame }} assignments={queue.open} />
      </>
    );
  }
  return (
    <Workbench {...frame} status={<DeliveryState outbox={outbox} />}>
      {queue.elsewhere ? (
        <Interlude>
          <Text>{t("elsewhere")}</Text>
          <Button onClick={() => window.location.reload()}>{t("continueHere")}</Button>
        </Interlude>
      ) : outbox.trouble && outbox.waiting().length ? (
        <Interlude>
          <Text ta="center">{t("afterSending")}</Text>
        </Interlude>
      ) : queue.heldByOthers === null || queue.error ? (
        <Pending of={{ error: queue.error, refetch: () => queue.claim() }} />
      ) : (
        <NothingLeft projectId={projectId} title={t("allDone")} held={queue.heldByOthers} />
      )}
    </Workbench>
  );
}

function PhotoTask(props: TaskProps) {
  const assignment = props.assignments[0] as Api["Assignment"];
  const photo = usePhoto(assignment.photo);
  const { drafts, frame, finish } = useTask(props);
  const skip = useSkip((reason) => finish([{ skip: reason }]));
  if (!photo.data) {
    return (
      <Workbench {...frame} actions={skip.button}>
        <Pending of={photo} />
      </Workbench>
    );
  }
  const Editor = assignment.kind === "full" ? FullEditor : WeakEditor;
  return (
    <Editor
      {...{ assignment, frame, skip }}
      photo={photo.data}
      draft={drafts[0] as Draft}
      submit={(labels) => finish([{ labels }])}
    />
  );
}
