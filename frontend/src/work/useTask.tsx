import { useState } from "react";
import { defineMessages } from "../i18n/i18n";
import type { LayoutProps } from "./EditorLayout";
import { outboxOf, type TaskResult } from "./outbox";
import { SyncStatus } from "./SyncStatus";
import { Toast } from "./Toast";
import type { TaskProps } from "./task";
import { useActivity } from "./useActivity";
import { useSubmitGuard } from "./useSubmitGuard";

const t = defineMessages({
  notSaved: ["The server refused this draft: {{cause}}", "服务器拒绝了这份草稿：{{cause}}"],
  storageFull: [
    "The browser's storage is full, so nothing was sent. Wait until the unsent labels have been sent.",
    "浏览器存储已满，本条未发送。请等待未发送的标注发送完毕。",
  ],
});

/** Provide the open tasks' drafts, record their time, and finish them. `shown` is false while the photo loads. */
export function useTask({ user, assignments, queue, layout }: TaskProps, shown = true) {
  const [drafts] = useState(queue.drafts);
  const activity = useActivity({ lease: assignments[0]?.lease ?? 0 });
  const maySubmit = useSubmitGuard(shown);
  const [storageFull, setStorageFull] = useState(false);

  /** Takes one result for each open task. */
  const finish = (endings: TaskResult[]) => {
    // A skip is confirmed in a dialog, so it can't be a press left over from the previous photo.
    const deliberate = endings.every((ending) => "skip" in ending) || drafts.some(({ touched }) => touched);
    if (queue.drafts !== drafts || !maySubmit(deliberate)) return;
    setStorageFull(!activity.finishWith((moments) => queue.finish(endings, moments)));
  };
  const draft = drafts.find(({ lastError }) => lastError) ?? drafts.find(({ unsaved }) => unsaved);
  // A conflict needs no toast, since the screen for choosing a version follows.
  const refusal =
    draft?.lastError && !draft.lastError.retryable && !draft.conflict && draft.lastError.message;
  const taskLayout: LayoutProps = {
    ...layout,
    status: (
      <>
        <SyncStatus outbox={outboxOf(user)} draft={draft} />
        {layout.status}
      </>
    ),
    alerts: (
      <>
        {layout.alerts}
        {storageFull && <Toast bad>{t("storageFull")}</Toast>}
        {refusal && <Toast bad>{t("notSaved", { cause: refusal })}</Toast>}
      </>
    ),
  };
  return { drafts, finish, layout: taskLayout };
}
