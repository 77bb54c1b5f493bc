import { words } from "../language/words";

export const t = words({
  place: [
    "Chunk {{chunk}} · photo {{number}} of {{total}}",
    "批次 {{chunk}} · 第 {{number}} 张，共 {{total}} 张",
  ],
  nothing: ["Nothing to review", "没有待审核的照片"],
  passed: [
    "Chunk {{chunk}} is accepted: {{accuracy}}% of {{units}} were right.",
    "批次 {{chunk}} 已通过：{{units}} 行中 {{accuracy}}% 正确。",
  ],
  failed: [
    "Chunk {{chunk}} goes back: {{accuracy}}% of {{units}} were right.",
    "批次 {{chunk}} 已退回：{{units}} 行中 {{accuracy}}% 正确。",
  ],
  allRight: ["All right", "全部正确"],
  sendFaults: ["Send {{count}} faults", "提交 {{count}} 处错误"],
  sendFaults_one: ["Send one fault", "提交 1 处错误"],
  verdict: ["Give the verdict", "提交审核结果"],
  lines: ["Lines to check", "待检查的文本行"],
  move: ["Choose the line above or below", "选择上一行或下一行"],
  leave: ["Leave the remark", "离开备注"],
  zoomToLine: ["Zoom to the line", "缩放到本行"],
  remark: ["Remark (optional)", "备注（可选）"],
  remarkOn: ["Remark on line {{number}}", "第 {{number}} 行的备注"],
  text: ["Text", "文字"],
  box: ["Box", "框"],
  extra: ["Extra", "多余"],
  illegible: ["Legibility", "辨认"],
  missed: ["Missed", "漏标"],
  drag: ["Drag on the photo", "在照片上拖动"],
  dragDoes: ["Mark a missed line", "标出漏标的文本行"],
  noText: ["Labelled as having no text.", "已标注为没有文字。"],
  fullHint: [
    "Mark each wrong line. Drag on the photo over text that was missed.",
    "标出每个有误的文本行；在照片上拖动以标出漏标的文字。",
  ],
  confirmHint: [
    "Mark a box that was confirmed though it is wrong, or rejected though it is right.",
    "标出不该确认却被确认、或不该拒绝却被拒绝的文本框。",
  ],
  weakHint: [
    "Mark a keyword that is mistyped or not in the photo. Other text needs no label.",
    "标出输入有误或照片中不存在的关键词；其他文字无需标注。",
  ],
});
