import { defineMessages } from "./i18n";

/** Domain terms and common labels that many pages share. */
export const term = defineMessages({
  full: ["Full labels", "完整标注"],
  weak: ["Weak labels", "弱标注"],
  confirm: ["Confirming boxes", "确认文本框"],
  rework: ["Rework", "返工"],
  review: ["Review", "审核"],
  conflict: ["Conflicts", "意见分歧"],
  suspicious: ["Suspicious labels", "可疑标注"],
  requested: ["Sent to review", "退回复核"],
  gold: ["Gold task", "金标任务"],
  second_opinion: ["Second opinion", "二次标注"],
  correction: ["Correction", "更正"],
  adjustment: ["Adjustment", "调整"],
  activity: ["Activity", "工作类型"],
  total: ["Total", "合计"],
  annotator: ["Annotator", "标注员"],
  reviewer: ["Reviewer", "审核员"],
  admin: ["Admin", "管理员"],
  train: ["Train", "训练集"],
  val: ["Val", "验证集"],
  test: ["Test", "测试集"],
  to_label: ["To label", "待标注"],
  in_review: ["In review", "审核中"],
  accepted: ["Accepted", "已通过"],
  illegible: ["Illegible", "无法辨认"],
  rejected: ["Rejected", "已拒绝"],
  imported: ["Imported", "导入"],
  pretrained: ["Pretrained model", "预训练模型"],
  version: ["Version {{number}}", "版本 {{number}}"],
  round: ["Round {{number}}", "第 {{number}} 轮"],
  person: ["Person", "人员"],
  kind: ["Type", "类型"],
  actions: ["Actions", "操作"],
  save: ["Save", "保存"],
  saved: ["Saved", "已保存"],
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  retry: ["Try again", "重试"],
  explain: ["About this", "说明"],
  more: ["Show more", "显示更多"],
  loading: ["Loading", "加载中"],
  offline: ["The server can't be reached.", "无法连接服务器。"],
});

export const faultName = defineMessages({
  text: ["Wrong text", "文字有误"],
  box: ["Wrong box", "框不准确"],
  extra: ["Not text", "多余的框"],
  illegible: ["Wrong illegible flag", "辨认标记有误"],
  field: ["Wrong field", "字段有误"],
  sign: ["Wrong sign", "所属招牌有误"],
  missed: ["Missed line", "漏标"],
});

export const checkName = defineMessages({
  outside_set: ["Outside the character set", "含字符集以外的字符"],
  mixed_width: ["Full and half width mixed", "全角半角混用"],
  stray_space: ["Stray space", "多余的空格"],
  letter_in_number: ["Letter in a number", "数字中夹有字母"],
  too_long: ["Too long for its box", "文字相对于框过长"],
  doubled: ["Doubled box", "重复的框"],
  spelling: ["Spelt in two ways", "同名异写"],
});

export const changeName = defineMessages({
  amended: ["Amended by its annotator", "标注员自行修改"],
  edited: ["Edited", "已修改"],
  restored: ["Restored", "已恢复"],
  replaced: ["Changed in bulk", "批量替换"],
  undone: ["Replace undone", "撤销了替换"],
  imported: ["Replaced by an import", "由导入替换"],
  merged: ["Corrections added to the edit", "在修改上合并了更正"],
  copied: ["Copied for review", "为复核而复制"],
});

export const pauseName = defineMessages({
  admin: ["Paused by an admin", "已被管理员暂停"],
  qualification: ["Failed the qualification test", "未通过资格测试"],
  gold: ["Low gold accuracy", "金标正确率过低"],
  haste: ["Submitting too fast", "提交过快"],
  skips: ["Too many skips", "连续跳过过多"],
});

/** Name a model version by its number; 0 is the pretrained model. */
export function versionName(number: number): string {
  return number ? term("version", { number }) : term("pretrained");
}
