import { Alert } from "@mantine/core";
import { IconBell } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { type Judged, leadTexts, verdictText } from "../learning/verdicts";

const NOTICES = {
  chunk_failed: [
    "Chunk {{chunk}}, by {{name}}, has failed its spot-check {{times}} times.",
    "{{name}} 的批次 {{chunk}} 已 {{times}} 次未通过抽检。",
  ],
  chunk_failed_once: [
    "Chunk {{chunk}}, by {{name}}, has failed its spot-check.",
    "{{name}} 的批次 {{chunk}} 未通过抽检。",
  ],
  run_activated: [
    "Training has finished, and version {{version}} is active.",
    "训练已完成，版本 {{version}} 已启用。",
  ],
  run_kept: ["Training has finished. The active model is unchanged.", "训练已完成，继续使用当前模型。"],
  run_no_gain: [
    "Training has finished with no improvement, so the active model is unchanged.",
    "训练已完成，但没有提升，继续使用当前模型。",
  ],
  run_not_compared: [
    "Training has finished, and made version {{version}}.",
    "训练已完成，生成了版本 {{version}}。",
  ],
  labels_are_lines: [
    "Training found that the labels are whole lines, unlike the project's setting. If that is intended, choose “Lines” in the settings, so that pre-fill matches them.",
    "训练发现标注是按整行画框的，与项目设置不符。如果这符合你的要求，请在设置中选择“整行”，使预填与标注一致。",
  ],
  labels_are_phrases: [
    "Training found that the labels are phrases, unlike the project's setting. If that is intended, choose “Phrases” in the settings, so that pre-fill matches them.",
    "训练发现标注是按短语画框的，与项目设置不符。如果这符合你的要求，请在设置中选择“短语”，使预填与标注一致。",
  ],
  labels_are_words: [
    "Training found that the labels are single words, unlike the project's setting. If that is intended, choose “Words” in the settings, so that pre-fill matches them.",
    "训练发现标注是按单词画框的，与项目设置不符。如果这符合你的要求，请在设置中选择“单词”，使预填与标注一致。",
  ],
  run_failed: ["Training has failed: {{cause}}", "训练失败：{{cause}}"],
  autopilot_waits: [
    "The autopilot can't train yet. It needs more accepted labels of blurred photos, both to train on and to validate on.",
    "自动训练暂时无法开始：需要更多已通过的标注分别用于训练和验证，且照片已完成模糊处理。",
  ],
  paused_qualification: [
    "{{name}} failed the qualification test, and is paused. See Quality.",
    "{{name}} 未通过资格测试，已被暂停。详见“质量”页面。",
  ],
  paused_gold: [
    "{{name}} gets too many gold tasks wrong, and is paused. See Quality.",
    "{{name}} 的金标正确率过低，已被暂停。详见“质量”页面。",
  ],
  paused_haste: [
    "{{name}} submits too fast, and is paused. See Quality.",
    "{{name}} 提交过快，已被暂停。详见“质量”页面。",
  ],
  paused_skips: [
    "{{name}} skipped too many tasks in a row, and is paused. See Quality.",
    "{{name}} 连续跳过任务，已被暂停。详见“质量”页面。",
  ],
  disputes: ["A dispute awaits your decision. See Quality.", "有申诉等待你裁定。详见“质量”页面。"],
  questions: ["A question awaits your answer. See Inbox.", "有问题等待你答复。详见“收件箱”。"],
  budget_low: ["{{percent}}% of the budget is used.", "预算已使用 {{percent}}%。"],
  budget_spent: [
    "The budget is spent, so no more tasks are assigned. Raise it in the settings to continue.",
    "预算已用完，不再分配任务。如需继续，请在设置中提高预算。",
  ],
  no_blur_model: [
    "Photos are waiting, because the face and plate detectors are unavailable. Set STREETSCRIBE_MODELS to a folder filled by “streetscribe models fetch”, or HF_ENDPOINT to a mirror, and restart; or declare the photos anonymous on the Photos page.",
    "无法获取检测人脸和车牌的模型，照片正在等待。请将 STREETSCRIBE_MODELS 设为由“streetscribe models fetch”填充的文件夹，或将 HF_ENDPOINT 设为镜像地址，然后重启；也可以在“照片”页面声明这些照片不含隐私信息。",
  ],
  photos_unreadable: [
    "Some photos can't be blurred, since their stored files are lost or damaged. Import them again, or erase them. See Photos.",
    "部分照片的文件已丢失或损坏，无法模糊。请重新导入或删除这些照片。详见“照片”页面。",
  ],
  blurs_to_review: [
    "Somebody has blurred text, or much of a photo. Keep the blur or undo it on the Photos page.",
    "有人模糊了文字或照片的大片区域。请在“照片”页面决定保留或撤销。",
  ],
  lines_covered: [
    "Blurs cover some labelled lines, which count as illegible until they are undone. See Photos.",
    "部分已标注的文本行被模糊区域遮住，撤销模糊之前按无法辨认处理。详见“照片”页面。",
  ],
  demo_training: [
    "The demo is training a small model on its own signs, for about {{minutes}} minutes. Watch it on the Models page; tasks are pre-filled once it ends.",
    "演示项目正在用自己的招牌训练一个小模型，大约需要 {{minutes}} 分钟。可在“模型”页面查看进度；训练结束后任务将自动预填。",
  ],
  no_model: [
    "The pretrained model is unavailable, so tasks open without pre-fill; everything else works. Train the csvt network on the Models page, or set STREETSCRIBE_MODELS to a folder filled by “streetscribe models fetch”, or HF_ENDPOINT to a mirror, and restart.",
    "无法获取预训练模型，因此任务没有预填；其余功能不受影响。可在“模型”页面训练 csvt 网络；或将 STREETSCRIBE_MODELS 设为由“streetscribe models fetch”填充的文件夹，或将 HF_ENDPOINT 设为镜像地址，然后重启。",
  ],
} as const;
const t = defineMessages(NOTICES);

/** Say why a finished run's version was or wasn't activated. Other notices have no verdict. */
function explanation(details: Partial<Judged>): string {
  const judged = details as Judged;
  return details.verdict ? [verdictText(judged), ...leadTexts(judged)].join(" ") : "";
}

export function Notices({ projectId }: { projectId: number }) {
  const notices = useQuery({
    queryKey: ["notices", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/notices", projectParams(projectId))),
    refetchInterval: 30_000,
  });
  const dismiss = useRefreshingMutation((notice_id: number) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/notices/{notice_id}", {
        params: { path: { project_id: projectId, notice_id } },
      }),
    ),
  );
  return notices.data?.map((notice) => (
    <Alert
      key={notice.id}
      color={notice.code === "run_activated" ? "jade" : "yellow"}
      icon={<IconBell size={18} />}
      withCloseButton
      closeButtonLabel={term("close")}
      onClose={() => dismiss.mutate(notice.id)}
    >
      {t(notice.code as keyof typeof NOTICES, notice.details)}{" "}
      {explanation(notice.details as Partial<Judged>)}
    </Alert>
  ));
}
