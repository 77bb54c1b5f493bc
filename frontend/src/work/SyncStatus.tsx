/** Shows whether the user's work has reached the server. */

import { Anchor, Group, Text } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUp } from "@tabler/icons-react";
import { defineMessages } from "../i18n/i18n";
import { useObservable } from "../shell/observable";
import type { Draft } from "./draft";
import { itemsOf } from "./draftMerge";
import { isDraftConflict, type Outbox, type RefusedWork } from "./outbox";
import { Toast } from "./Toast";

const t = defineMessages({
  saved: ["Saved", "已保存"],
  saving: ["Saving…", "正在保存…"],
  sending: ["Sending {{count}}…", "正在发送 {{count}} 条…"],
  unsent: ["{{count}} unsent, kept in this browser", "{{count}} 条未发送，已存在此浏览器中"],
  retrying: ["Kept in this browser; retrying", "已存在此浏览器中，正在重试"],
  onlyHere: ["Only in this browser", "仅存在此浏览器中"],
  nowhere: ["Not saved: keep this tab open", "未保存：请勿关闭此标签页"],
  refusedCount: ["{{count}} refused", "{{count}} 条未被接收"],
  label: [
    "{{count}} earlier labels were refused by the server: {{cause}}",
    "之前的 {{count}} 条标注未被接收：{{cause}}",
  ],
  label_one: ["An earlier label was refused by the server: {{cause}}", "之前的一条标注未被接收：{{cause}}"],
  skip: ["{{count}} skips were refused by the server: {{cause}}", "{{count}} 次跳过未被接收：{{cause}}"],
  skip_one: ["A skip was refused by the server: {{cause}}", "一次跳过未被接收：{{cause}}"],
  draft: [
    "{{count}} drafts from this browser were refused by the server: {{cause}}",
    "此浏览器中的 {{count}} 份草稿未被接收：{{cause}}",
  ],
  draft_one: [
    "A draft from this browser was refused by the server: {{cause}}",
    "此浏览器中的一份草稿未被接收：{{cause}}",
  ],
  clash: [
    "Edits in this browser differ from those that you saved on another device. Both are kept, and you choose between them when the task opens here.",
    "此浏览器中的修改与你在另一台设备上保存的不同。两份都已保留，在此打开该任务时由你选择。",
  ],
  arrived: [
    "Edits that were kept in this browser have now reached the server. If their task had passed to someone else, they are under Late work on the project's page.",
    "存在此浏览器中的修改现已送达服务器。若其任务已转给他人，可在项目页面的“迟交的工作”中查看。",
  ],
  keepCopy: ["Download a copy", "下载副本"],
});

function syncState(outbox: Outbox, draft?: Draft) {
  const count = outbox.waiting().length;
  if (count && outbox.lastError) return { stuck: true, text: t("unsent", { count }) };
  if (draft?.unsaved && (draft.lastError || draft.conflict)) {
    const kept = draft.lastError?.retryable ? "retrying" : "onlyHere";
    return { stuck: true, text: t(draft.stored ? kept : "nowhere") };
  }
  if (count) return { busy: true, text: t("sending", { count }) };
  if (draft?.unsaved) return { busy: true, text: t("saving") };
  const refused = outbox.refused().filter(({ what }) => what === "label").length;
  return refused ? { stuck: true, text: t("refusedCount", { count: refused }) } : { text: t("saved") };
}

export function SyncStatus({ outbox, draft }: { outbox: Outbox; draft?: Draft }) {
  const { stuck, busy, text } = syncState(useObservable(outbox), draft);
  const Icon = stuck ? IconCloudOff : busy ? IconCloudUp : IconCloudCheck;
  return (
    <Group
      role="status"
      aria-live={stuck ? "polite" : "off"}
      gap={5}
      wrap="nowrap"
      c={stuck ? "var(--wrong)" : "dimmed"}
      title={text}
      miw={18}
    >
      <Icon size={18} style={{ flex: "none" }} />
      <Text size="sm" truncate className={stuck ? undefined : "wide-only"}>
        {text}
      </Text>
    </Group>
  );
}

/** Toasts for refused work and for drafts that arrived late. Tasks in `open` are left to their editors. */
export function OutboxToasts({ outbox, open = [] }: { outbox: Outbox; open?: string[] }) {
  const refused = useObservable(outbox)
    .refused()
    .filter(({ task }) => !task || !open.includes(task));
  const arrived = outbox.arrived().filter((task) => !open.includes(task));
  const causeOf = ({ what, refusal }: RefusedWork) => `${what} ${refusal.detail}`;
  const dismissArrivals = () => {
    for (const task of arrived) outbox.dismissArrival(task);
  };
  return (
    <>
      {[...new Set(refused.map(causeOf))].map((cause) => (
        <RefusalToast key={cause} group={refused.filter((one) => causeOf(one) === cause)} />
      ))}
      {arrived.length > 0 && <Toast close={dismissArrivals}>{t("arrived")}</Toast>}
    </>
  );
}

function RefusalToast({ group }: { group: RefusedWork[] }) {
  const { what, refusal } = group[0] as RefusedWork;
  const work = group.filter(({ labels }) => labels && itemsOf(labels).length);
  const copy = encodeURIComponent(JSON.stringify(work.map(({ lease, labels }) => ({ lease, labels }))));
  const dismiss = () => {
    for (const one of group) one.dismiss();
  };
  return (
    <Toast bad close={dismiss}>
      {t(isDraftConflict(refusal) ? "clash" : what, { cause: refusal.detail, count: group.length })}{" "}
      {work.length > 0 && (
        <Anchor inherit underline="always" download="labels.json" href={`data:application/json,${copy}`}>
          {t("keepCopy")}
        </Anchor>
      )}
    </Toast>
  );
}
