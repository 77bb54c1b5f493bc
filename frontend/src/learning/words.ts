import { words } from "../language/words";

export const t = words({
  training: ["Training", "训练"],
  about: [
    "The model learns from accepted full labels, and from weak keywords that it matches to its own boxes. The result pre-fills tasks only if it beats the active model on the val photos.",
    "模型从已通过的完整标注学习，也从它自己匹配到文本框的弱标注关键词学习。只有在验证集上超过当前模型，新模型才会用于预填。",
  ],
  minutes: ["Minutes", "时长（分钟）"],
  unreviewed: ["Also learn from labels that await review", "同时使用待审核的标注"],
  start: ["Start training", "开始训练"],
  facts: [
    "Step {{step}}, on {{full_images}} full and {{weak_images}} weak photos. Keywords matched: {{matched}}.",
    "第 {{step}} 步；完整标注 {{full_images}} 张，弱标注 {{weak_images}} 张；关键词已匹配 {{matched}} 次。",
  ],
  activated: [
    "Version {{version}} is now active: end-to-end F rose from {{before}} to {{after}} on {{val_images}} val photos.",
    "版本 {{version}} 已启用：在 {{val_images}} 张验证照片上，端到端 F 值从 {{before}} 升至 {{after}}。",
  ],
  kept: [
    "The active model stays: version {{version}} reached end-to-end F {{after}} against its {{before}} on {{val_images}} val photos.",
    "继续使用当前模型：在 {{val_images}} 张验证照片上，版本 {{version}} 的端到端 F 值为 {{after}}，当前模型为 {{before}}。",
  ],
  losses: ["Losses by step", "损失曲线"],
  validation: ["Validation F by step", "验证集 F 值曲线"],
  detection: ["Detection", "检测"],
  recognition: ["Recognition", "识别"],
  weak: ["Weak keywords", "弱标注关键词"],
  detection_f: ["Detection F", "检测 F 值"],
  end_to_end_f: ["End-to-end F", "端到端 F 值"],
  versions: ["Model versions", "模型版本"],
  versionsAbout: [
    "Scores are on the val photos. Test scores are only reported.",
    "得分基于验证集；测试集得分仅供参考，不影响任何决定。",
  ],
  noVersions: ["None yet: the pretrained model pre-fills tasks.", "暂无版本，目前由预训练模型预填任务。"],
  version: ["Version", "版本"],
  active: ["Active", "使用中"],
  against: ["Compared with", "对比模型"],
  ned: ["1-NED", "1-NED"],
  testF: ["Test F", "测试集 F 值"],
  trainedOn: ["Full / weak photos", "完整 / 弱标注照片"],
  created: ["Created", "创建时间"],
  prefill: ["Pre-fill", "预填"],
  prefillAbout: [
    "The active model reads photos that await full labels, and finds the boxes of weak keywords. It runs by itself when tasks or models change.",
    "当前模型会识别等待完整标注的照片，并为弱标注关键词寻找文本框。任务或模型变化时自动运行。",
  ],
  prefillNow: ["Run now", "立即运行"],
  prefilled: [
    "Photos read: {{images}}. Boxes found for {{keywords}} keywords: {{matches}}.",
    "已识别 {{images}} 张照片；为 {{keywords}} 个关键词找到 {{matches}} 个文本框。",
  ],
  upToDate: ["All suggestions are up to date.", "所有建议均为最新。"],
  noModel: ["Nothing was pre-filled: the pretrained model can't be had.", "未能预填：无法获取预训练模型。"],
});
