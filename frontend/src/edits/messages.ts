import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  title: ["Edit the label", "修改标注"],
  lastTitle: ["Your last submit", "上一条提交"],
  sending: ["Waiting for your last submit to reach the server…", "正在等待上一条提交送达服务器…"],
  discard: ["Discard your changes?", "放弃所做的修改吗？"],
  saveFirst: [
    "Save or cancel your changes before you send the label back.",
    "请先保存或取消修改，再退回标注。",
  ],
  resumed: [
    "These are the changes that you left unsaved. Save them, or cancel to discard them.",
    "这是你上次未保存的修改。可保存，或取消以放弃。",
  ],
  notSaved: ["Not saved: {{cause}} Your changes stay here.", "未保存：{{cause}}你的修改仍保留在此。"],
  overwrite: ["Save mine over theirs", "以我的修改为准"],
  inReview: [
    "This label awaits review. The spot-check judges it as submitted, and your edit then takes its place.",
    "此标注正待审核。抽检针对提交时的内容，通过后将采用你的修改。",
  ],
  leave: ["Go back", "返回"],
  sendBack: ["Send back…", "退回…"],
  sendTitle: ["Send accepted labels back", "退回已通过的标注"],
  ofPerson: ["All the accepted work of {{name}}.", "{{name}} 所有已通过的标注。"],
  ofPhotos: ["The accepted labels of {{count}} photos.", "{{count}} 张照片已通过的标注。"],
  ofPhotos_one: ["The accepted label of one photo.", "这张照片已通过的标注。"],
  to: ["Send to", "退回到"],
  review: ["A reviewer checks them. They stay accepted meanwhile.", "由审核员复核，期间仍算已通过。"],
  rework: [
    "They leave exports, and their pay is held back, until they are redone and accepted again.",
    "在返工并再次通过之前，它们不会被导出，计件报酬也会暂时扣回。",
  ],
  both: ["Full and weak labels", "完整标注和弱标注"],
  remark: ["Remark", "备注"],
  send: ["Send", "退回"],
  sent: ["Labels sent: {{count}}.", "已退回 {{count}} 条标注。"],
  noneSent: [
    "Nothing was sent: no label is accepted, or they wait in that queue already.",
    "没有可退回的标注：它们尚未通过，或已在该队列中。",
  ],
});
