import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  matches: ["Keyword matches", "关键词匹配结果"],
  hint: [
    "Click each box that shows different text from its keyword, cuts it off or includes extra text. Then accept the rest.",
    "点击文字与关键词不符、没有框全或框入了多余文字的文本框，然后接受其余的。",
  ],
  otherForm: [
    "Correct only if written exactly like this: check upper and lower case, and traditional forms.",
    "写法完全一致才算正确：请留意大小写和繁简体。",
  ],
  wrong: ["Wrong", "不符"],
  accept: ["Accept {{right}}", "接受 {{right}} 个"],
  acceptSome: ["Accept {{right}}, reject {{wrong}}", "接受 {{right}} 个，拒绝 {{wrong}} 个"],
  andSkip: ["{{rest}}, skip {{skipped}}", "{{rest}}，跳过 {{skipped}} 个"],
  skip: ["Skip", "跳过"],
  skipOf: ["Skip {{text}}", "跳过“{{text}}”"],
  skipDoes: ["Leave this box's photo to somebody else", "把此文本框所在的照片留给他人"],
  notLoaded: ["The photo could not be loaded", "照片无法加载"],
  failed: ["This could not be loaded. Press to try again.", "加载失败，点击重试。"],
  someFailed: [
    "Some boxes could not be loaded. Try them again, or skip them.",
    "部分文本框加载失败，请重试或跳过。",
  ],
  submit: ["Accept all that are not marked wrong", "接受所有未标为不符的文本框"],
  move: ["Move between boxes", "在文本框之间移动"],
  toggle: ["Click, or Space", "点击或按空格"],
  toggleDoes: ["Mark or unmark a box as wrong", "标为不符或取消"],
  unseen: ["Some boxes have not been shown yet. Look at them first.", "还有文本框未显示，请先查看。"],
});
