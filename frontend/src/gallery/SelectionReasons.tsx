import { Stack, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { formatDecimal } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term, versionName } from "../i18n/terms";

const t = defineMessages({
  unread: ["The model finds the text, but can't read it.", "模型能找到文字，但无法识别。"],
  doubtful: ["The model is unsure of a keyword's box.", "模型对关键词的文本框没有把握。"],
  undetected: ["The model fails to find the lines.", "模型无法可靠地找到文本行。"],
  unmatched: ["No box was found for a keyword.", "有关键词未找到文本框。"],
  uncertain: ["Ranked mainly for the model's uncertainty.", "排序主要依据模型的不确定程度。"],
  legible: ["Ranked mainly for its legible lines.", "排序主要依据其清晰可读的文本行。"],
  rare: ["Ranked mainly for rare or unseen characters.", "排序主要依据罕见或未见过的字符。"],
  unusual: [
    "Ranked mainly for looking unlike the labelled photos.",
    "排序主要依据其画面与已标注照片的差异。",
  ],
  quick: ["Ranked mainly for being quick to label.", "排序主要依据其标注用时较短。"],
  chance: ["Its place in the queue is random.", "在队列中的位置是随机的。"],
  drawn: ["Chosen at random.", "随机抽取。"],
  ranked: ["Chosen by the model.", "由模型挑选。"],
  asked: ["Created by an admin or an import.", "由管理员或导入操作创建。"],
  askedToConfirm: [
    "Created by an admin, or because the model found the keyword written in another form.",
    "由管理员创建，或因模型发现关键词的写法不同而自动创建。",
  ],
  appraisal: [
    "{{model}}: {{boxes}} high-confidence and {{faint}} low-confidence boxes; about {{undetected}} lines missed and {{unread}} misread.",
    "{{model}}：高置信度文本框 {{boxes}} 个，低置信度文本框 {{faint}} 个；估计漏检 {{undetected}} 行，误读 {{unread}} 行。",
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
          {reason && t(reason)}
        </Text>
      ))}
      {appraisal && (
        <Text size="sm" c="dimmed">
          {t("appraisal", {
            ...appraisal,
            model: versionName(appraisal.model_version ?? 0),
            undetected: formatDecimal(appraisal.undetected),
            unread: formatDecimal(appraisal.unread),
          })}
        </Text>
      )}
    </Stack>
  );
}
