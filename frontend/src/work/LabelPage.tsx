import { Button, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { type Api, ApiError } from "../api/client";
import { ConfirmSheet } from "../confirm/ConfirmSheet";
import { FullEditor } from "../editor/FullEditor";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Preload, usePhoto } from "../photo/photo";
import { useWatched } from "../shell/observable";
import { WeakEditor } from "../weak/WeakEditor";
import { Conflict } from "./Conflict";
import { DeliveryState, Outcomes } from "./Delivery";
import { type Draft, taskKey } from "./draft";
import { Interlude, NothingLeft, Pending, Stopped } from "./Interlude";
import { type Outbox, outboxOf } from "./outbox";
import { TaskQueue } from "./queue";
import { useSkip } from "./Skip";
import { Toast } from "./Toast";
import type { TaskProps } from "./task";
import { useTask } from "./useTask";
import { type Frame, Workbench } from "./Workbench";

const t = words({
  done: ["{{count}} done", "已完成 {{count}}"],
  allDone: ["No tasks left", "没有任务了"],
  afterSending: [
    "The next task opens once the unsent labels have reached the server.",
    "未发送的标注送达服务器后，将打开下一项任务。",
  ],
  elsewhere: ["This task is open in another tab.", "此任务已在另一个标签页中打开。"],
  continueHere: ["Continue here", "在此继续"],
  shutOut: [
    "You are no longer a member of this project, so you can't submit work. Its admin can invite you again.",
    "你已不是本项目的成员，因此无法再提交工作。项目管理员可以重新邀请你。",
  ],
  photoGone: [
    "The photo that you had open is no longer available: it was erased, or is waiting to be blurred.",
    "你刚才打开的照片已不能显示：它已被删除，或正在等待模糊处理。",
  ],
  notHeld: [
    "This task is no longer reserved for you. You can still submit it: if it has been reassigned, your work is kept as late work.",
    "此任务已不再由你占用。你仍可提交：若任务已转给他人，你的内容会保留为迟交的工作。",
  ],
  newerDraft: [
    "This is the newer work that you saved on another device.",
    "现在显示的是你在另一台设备上保存的较新内容。",
  ],
});

interface Props {
  user: Api["User"];
  projectId: number;
  kind: Api["TaskKind"];
}

export function LabelPage({ user, projectId, kind }: Props) {
  const outbox = useWatched(outboxOf(user));
  const queue = useWatched(useState(() => new TaskQueue(user, projectId, kind, outbox))[0]);
  useEffect(() => queue.start(), [queue]);

  const { drafts, next, news, error } = queue;
  const held = [...drafts.map(({ key }) => key), ...(next ? [taskKey(next)] : [])];
  const settled = drafts.length > 0 || queue.heldByOthers !== null || error;
  const frame: Frame = {
    projectId,
    title: term(kind),
    status: queue.done > 0 && (
      <Text size="sm" c="dimmed" className="wide-only">
        {t("done", { count: queue.done })}
      </Text>
    ),
    alerts: (
      <>
        {settled && <Outcomes outbox={outbox} open={held} />}
        {drafts.length > 0 && error && !error.passing && <Toast bad>{error.message}</Toast>}
        {news && !queue.shutOut && (
          <Toast bad={news !== "newerDraft"} close={() => queue.dismissNews()}>
            {t(news)}
          </Toast>
        )}
      </>
    ),
  };
  const task = { user, queue, frame, assignments: drafts.map(({ assignment }) => assignment) };
  // An editor reads its drafts once, so it starts again when they are others or their labels were replaced.
  const opening = drafts.map(({ key, replacements }) => `${key} ${replacements}`).join();
  const disputed = drafts.find(({ rival }) => rival);
  const Task = kind === "confirm" ? ConfirmSheet : PhotoTask;
  return (
    <>
      {next && <Preload photo={next.photo} />}
      {disputed ? (
        <Conflict key={opening} {...task} draft={disputed} />
      ) : drafts.length ? (
        <Task key={opening} {...task} />
      ) : (
        <Workbench
          {...frame}
          lean={kind !== "full"}
          status={
            <>
              {!queue.shutOut && <DeliveryState outbox={outbox} />}
              {frame.status}
            </>
          }
        >
          <NoTask {...{ projectId, queue, outbox }} />
        </Workbench>
      )}
    </>
  );
}

function NoTask({ projectId, queue, outbox }: { projectId: number; queue: TaskQueue; outbox: Outbox }) {
  const { error, heldByOthers } = queue;
  if (queue.elsewhere) {
    return (
      <Interlude>
        <Text>{t("elsewhere")}</Text>
        <Button onClick={() => window.location.reload()}>{t("continueHere")}</Button>
      </Interlude>
    );
  }
  if (queue.shutOut) return <Stopped reason={t("shutOut")} />;
  if (error && !error.passing) return <Stopped reason={error.message} projectId={projectId} />;
  if (outbox.trouble && outbox.waiting().length) {
    return (
      <Interlude>
        <Text ta="center">{t("afterSending")}</Text>
      </Interlude>
    );
  }
  if (error || heldByOthers === null) return <Pending of={{ error, refetch: () => queue.claim() }} />;
  return <NothingLeft projectId={projectId} title={t("allDone")} held={heldByOthers} />;
}

function PhotoTask(props: TaskProps) {
  const { queue } = props;
  const assignment = props.assignments[0] as Api["Assignment"];
  const photo = usePhoto(assignment.photo);
  const { drafts, frame, finish } = useTask(props, !!photo.data);
  const draft = drafts[0] as Draft;
  const skip = useSkip((reason) => finish([{ skip: reason }]));

  const refused = photo.error instanceof ApiError && !photo.error.passing;
  useEffect(() => void (refused && queue.checkPhotos()), [queue, refused]);
  // The person's own blur changes the copy on show before the assignment knows of it.
  const shown = photo.isPlaceholderData ? undefined : photo.data?.source;
  useEffect(() => {
    if (shown && shown.url !== draft.assignment.photo.url) draft.changePhoto(shown, "self");
  }, [draft, shown]);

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
      {...{ assignment, frame, skip, draft }}
      photo={photo.data}
      submit={(labels) => finish([{ labels }])}
    />
  );
}
