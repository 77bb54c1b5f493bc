import { Button, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { type Api, ApiError } from "../api/client";
import { ConfirmGrid } from "../confirm/ConfirmGrid";
import { FullEditor } from "../editor/FullEditor";
import { centre, hitTest, type Point } from "../geometry/points";
import { t as guidanceText } from "../guidance/messages";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { Preload, usePhoto } from "../photo/photo";
import { useObservable } from "../shell/observable";
import { WeakEditor } from "../weak/WeakEditor";
import { DraftConflict } from "./DraftConflict";
import { type Draft, taskKey } from "./draft";
import { EditorLayout, type LayoutProps } from "./EditorLayout";
import { type Outbox, outboxOf } from "./outbox";
import { TaskQueue } from "./queue";
import { BlockedScreen, EmptyQueueScreen, LoadingScreen, StatusScreen } from "./StatusScreen";
import { OutboxToasts, SyncStatus } from "./SyncStatus";
import { Toast } from "./Toast";
import type { TaskProps } from "./task";
import { useSkip } from "./useSkip";
import { useTask } from "./useTask";

const t = defineMessages({
  done: ["{{count}} done", "已完成 {{count}}"],
  allDone: ["No tasks left", "没有任务了"],
  afterSending: [
    "The next task opens once the unsent labels have reached the server.",
    "未发送的标注送达服务器后，将打开下一项任务。",
  ],
  elsewhere: ["This task is open in another tab.", "此任务已在另一个标签页中打开。"],
  continueHere: ["Continue here", "在此继续"],
  accessLost: [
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
  const outbox = useObservable(outboxOf(user));
  const queue = useObservable(useState(() => new TaskQueue(user, projectId, kind, outbox))[0]);
  useEffect(() => queue.start(), [queue]);

  const { drafts, next, notice, error } = queue;
  const held = [...drafts.map(({ key }) => key), ...(next ? [taskKey(next)] : [])];
  const claimAnswered = drafts.length > 0 || queue.heldByOthers !== null || error;
  const layout: LayoutProps = {
    projectId,
    title: term(kind),
    reopen: kind === "confirm" ? undefined : `/projects/${projectId}/label/${kind}/last`,
    status: queue.done > 0 && (
      <Text size="sm" c="dimmed" className="wide-only">
        {t("done", { count: queue.done })}
      </Text>
    ),
    alerts: (
      <>
        {claimAnswered && <OutboxToasts outbox={outbox} open={held} />}
        {drafts.length > 0 && error && !error.retryable && <Toast bad>{error.message}</Toast>}
        {notice && !queue.accessLost && (
          <Toast bad={notice !== "newerDraft"} close={() => queue.dismissNotice()}>
            {t(notice)}
          </Toast>
        )}
      </>
    ),
  };
  const task = { user, queue, layout, assignments: drafts.map(({ assignment }) => assignment) };
  // An editor reads its drafts only on mount, so remount it when the drafts change or their labels are replaced.
  const editorKey = drafts.map(({ key, replacements }) => `${key} ${replacements}`).join();
  const conflicted = drafts.find(({ conflict }) => conflict);
  const Task = kind === "confirm" ? ConfirmGrid : PhotoTask;
  return (
    <>
      {next && <Preload photo={next.photo} />}
      {conflicted ? (
        <DraftConflict key={editorKey} {...task} draft={conflicted} />
      ) : drafts.length ? (
        <Task key={editorKey} {...task} />
      ) : (
        <EditorLayout
          {...layout}
          noSidebar={kind !== "full"}
          status={
            <>
              {!queue.accessLost && <SyncStatus outbox={outbox} />}
              {layout.status}
            </>
          }
        >
          <NoTask {...{ projectId, queue, outbox }} />
        </EditorLayout>
      )}
    </>
  );
}

function NoTask({ projectId, queue, outbox }: { projectId: number; queue: TaskQueue; outbox: Outbox }) {
  const { error, heldByOthers } = queue;
  if (queue.openInOtherTab) {
    return (
      <StatusScreen>
        <Text>{t("elsewhere")}</Text>
        <Button onClick={() => window.location.reload()}>{t("continueHere")}</Button>
      </StatusScreen>
    );
  }
  if (queue.accessLost) return <BlockedScreen reason={t("accessLost")} />;
  if (error && !error.retryable) return <BlockedScreen reason={error.message} projectId={projectId} />;
  if (outbox.lastError && outbox.waiting().length) {
    return (
      <StatusScreen>
        <Text ta="center">{t("afterSending")}</Text>
      </StatusScreen>
    );
  }
  if (error || heldByOthers === null) return <LoadingScreen of={{ error, refetch: () => queue.claim() }} />;
  return <EmptyQueueScreen projectId={projectId} title={t("allDone")} held={heldByOthers} />;
}

function PhotoTask(props: TaskProps) {
  const { queue } = props;
  const assignment = props.assignments[0] as Api["Assignment"];
  const photo = usePhoto(assignment.photo);
  const { drafts, layout, finish } = useTask(props, !!photo.data);
  const draft = drafts[0] as Draft;
  const [subject] = useState({ lease: assignment.lease });
  const skip = useSkip(
    (reason) => finish([{ skip: reason }]),
    (text, points) =>
      finish([{ skip: "", question: { ...(draft.edited && draft.currentLabels), text, points } }]),
  );
  const [firstLine] = useState(() => {
    const asked = assignment.answers?.at(-1)?.points as Point[] | null | undefined;
    const lines = (draft.currentLabels.lines ?? []) as { points: Point[] }[];
    const pinned = asked && hitTest(lines, centre(asked));
    return pinned ? lines.indexOf(pinned) : undefined;
  });
  const [answers, setAnswers] = useState(assignment.answers ?? []);

  const refused = photo.error instanceof ApiError && !photo.error.retryable;
  useEffect(() => void (refused && queue.checkPhotos()), [queue, refused]);
  // The user's own blur changes the displayed photo before the assignment has its new URL.
  const shown = photo.isPlaceholderData ? undefined : photo.data?.source;
  useEffect(() => {
    if (shown && shown.url !== draft.assignment.photo.url) draft.changePhoto(shown, "self");
  }, [draft, shown]);

  if (!photo.data) {
    return (
      <EditorLayout {...layout} actions={skip.button}>
        <LoadingScreen of={photo} />
      </EditorLayout>
    );
  }
  const alerts = (
    <>
      {layout.alerts}
      {answers.map((one) => (
        <Toast
          key={`${one.text}${one.answer}`}
          close={() => setAnswers(answers.filter((other) => other !== one))}
        >
          <div>{guidanceText("asked", one)}</div>
          <b>{guidanceText("answered", one)}</b>
        </Toast>
      ))}
    </>
  );
  const Editor = assignment.kind === "full" ? FullEditor : WeakEditor;
  return (
    <Editor
      {...{ assignment, subject, skip, draft }}
      layout={{ ...layout, alerts, photoKey: assignment.photo.key }}
      photo={photo.data}
      firstLine={firstLine}
      submit={(labels) => finish([{ labels }])}
    />
  );
}
