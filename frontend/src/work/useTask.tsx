import { useState } from "react";
import { words } from "../language/words";
import { DeliveryState } from "./Delivery";
import { type Ending, outboxOf } from "./outbox";
import { Toast } from "./Toast";
import type { TaskProps } from "./task";
import { useActivity } from "./useActivity";
import { useSeen } from "./useSeen";
import type { Frame } from "./Workbench";

const t = words({
  notSaved: ["The server refused this draft: {{cause}}", "服务器拒绝了这份草稿：{{cause}}"],
  storageFull: [
    "The browser's storage is full, so nothing was sent. Wait until the unsent labels have been sent.",
    "浏览器存储已满，本条未发送。请等待未发送的标注发送完毕。",
  ],
});

/** The drafts and the clock of what is open, and the way to finish it. `shown` is false while its photo loads. */
export function useTask({ user, assignments, queue, frame }: TaskProps, shown = true) {
  const [drafts] = useState(queue.drafts);
  const activity = useActivity({ lease: assignments[0]?.lease ?? 0 });
  const seen = useSeen(shown);
  const [storageFull, setStorageFull] = useState(false);

  /** Takes one ending for each task. */
  const finish = (endings: Ending[]) => {
    // A skip takes two steps, the second in a dialog, so it is no press left over from the photo before.
    const deliberate = endings.every((ending) => "skip" in ending) || drafts.some(({ touched }) => touched);
    if (queue.drafts !== drafts || !seen(deliberate)) return;
    setStorageFull(!activity.handOver((moments) => queue.finish(endings, moments)));
  };
  const draft = drafts.find(({ trouble }) => trouble) ?? drafts.find(({ unsaved }) => unsaved);
  // A conflict is followed by the choice between the two versions.
  const refusal = draft?.trouble && !draft.trouble.passing && !draft.rival && draft.trouble.message;
  const framed: Frame = {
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
        {storageFull && <Toast bad>{t("storageFull")}</Toast>}
        {refusal && <Toast bad>{t("notSaved", { cause: refusal })}</Toast>}
      </>
    ),
  };
  return { drafts, finish, frame: framed };
}
