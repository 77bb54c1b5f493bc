import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  keyword: ["Keyword", "关键词"],
  pointHint: [
    "Tap or click the sign's name, or draw a stroke along it. The model reads it for you.",
    "点一下招牌名称，或沿名称划一笔，由模型来识别。",
  ],
  hint: [
    "Draw a stroke along the sign's name, type it, and press Enter.",
    "沿招牌名称划一笔，输入文字，然后按 Enter。",
  ],
  withheld: [
    "The model doesn't help with this photo. Draw a stroke along the name, and type it.",
    "这张照片不提供模型辅助。请沿名称划一笔，并输入文字。",
  ],
  checkHint: [
    "Check each character against the sign. If one is wrong, pick another name or type it.",
    "请逐字对照招牌核对。如有错字，请另选名称或自行输入。",
  ],
  nextHint: ["Pick a name to add it as another keyword.", "选择一个名称，即可添加为另一个关键词。"],
  strayHint: [
    "Enter the next keyword. If you enter none, this stroke is added to the previous keyword.",
    "请输入下一个关键词；若不输入，这一笔将并入上一个关键词。",
  ],
  reading: ["The model is reading…", "模型正在识别…"],
  stillReading: [
    "The model is still reading. Wait, type the keyword, or submit again.",
    "模型仍在识别。请稍候，也可自行输入或再次提交。",
  ],
  notFound: [
    "The model finds no name there. Draw a stroke along it, or type it.",
    "模型未在此处找到名称。请沿名称划一笔，或自行输入。",
  ],
  modelUnreachable: [
    "The model doesn't answer. Draw a stroke along the name, and type it.",
    "模型没有响应。请沿名称划一笔，并输入文字。",
  ],
  submit: ["Submit", "提交"],
  another: ["Add another keyword", "再添加一个关键词"],
  remove: ["Remove {{text}}", "删除“{{text}}”"],
  noText: ["No text here", "没有文字"],
  clear: ["Clear the stroke", "清除笔画"],
  readLargest: ["Read the most prominent name", "识别最醒目的名称"],
  pick: ["Pick that name", "选择对应的名称"],
  needsText: ["Type the keyword, or choose “No text here”.", "请输入关键词，或选择“没有文字”。"],
  hasText: [
    "Remove the keywords first if the photo has no text.",
    "若照片没有文字，请先删除已输入的关键词。",
  ],
  tap: ["Tap or click a name", "点一下名称"],
  tapDoes: ["Have the model read and mark it", "由模型识别并标出"],
  stroke: ["Draw a stroke", "划一笔"],
  strokeDoes: [
    "Mark the keyword with one or more strokes; once you have typed or picked its text, a new stroke starts the next keyword",
    "用一笔或多笔标出关键词；输入或选定文字后再划，则开始下一个",
  ],
  failsChecks: ["If the sign really reads so, submit again.", "若招牌上确实如此，请再次提交。"],
});

export type MessageKey = Parameters<typeof t>[0];
