import { Stack, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term, versionName } from "../i18n/terms";

const t = defineMessages({
  unread: ["The model is unsure of the text, or finds none.", "模型对其中的文字没有把握，或未找到文字。"],
  doubtful: ["The model is unsure of a keyword's box.", "模型对关键词的文本框没有把握。"],
  uncertain: ["Ranked by the model's doubt.", "按模型的不确定程度排序。"],
  chance: ["Its place in the queue is random.", "在队列中的位置是随机的。"],
  drawn: ["Chosen at random.", "随机抽取。"],
  asked: ["Created by an admin or an import.", "由管理员或导入操作创建。"],
  askedToConfirm: [
    "Created by an admin, or because the model found the keyword written in another form.",
    "由管理员创建，或因模型发现关键词的写法不同而自动创建。",
  ],
  appraisal: [
    "{{model}} puts its chance of misreading the prominent text at {{doubt}}%.",
    "{{model}}估计其误读主要文字的概率为 {{doubt}}%。",
  ],
});

/** Why each of a photo's tasks was chosen. */
export function SelectionReasons({ image: { choices, appraisal } }: { image: Api["ImageDetail"] }) {
  const latest = new Map(choices.map((choice) => [choice.kind, choice]));
  return (
    <Stack gap={2}>
      {[...latest.values()].map(({ kind, route, reason }) => (
        <Text key={kind} size="sm">
          <b>{term(kind)}</b> · {t(route || (kind === "confirm" ? "askedToConfirm" : "asked"))}{" "}
          {reason && (kind !== "full" || reason === "chance") && t(reason)}
        </Text>
      ))}
      {appraisal && (
        <Text size="sm" c="dimmed">
          {t("appraisal", {
            model: versionName(appraisal.model_version ?? 0),
            doubt: formatCount(Math.round(100 * appraisal.doubt)),
          })}
        </Text>
      )}
    </Stack>
  );
}
