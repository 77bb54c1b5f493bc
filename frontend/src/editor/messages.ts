import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  lines: ["Lines", "文本行"],
  textOf: ["Text of line {{number}}", "第 {{number}} 行的文字"],
  typeHere: ["Type the text", "输入文字"],
  submit: ["Submit", "提交"],
  submitAll: ["Submit the photo, accepting all its lines", "提交照片，并接受所有文本行"],
  quad: ["Draw quads and rectangles", "绘制四边形和矩形"],
  curve: ["Draw curved lines", "绘制弯曲文本行"],
  point: ["Let the model find the line", "让模型查找文本行"],
  patch: ["Mark a patch of small print as illegible", "将一片小字标为无法辨认"],
  patchHint: [
    "Drag over small print that can't be read. The patch replaces the untouched suggestions in it.",
    "拖动框选无法辨认的小字。框内未改动的模型建议会被替换。",
  ],
  pointHint: [
    "Click on text, or drag along it. Enter confirms the recognised text.",
    "点击文字或沿文字划一笔；按 Enter 确认识别结果。",
  ],
  swap: ["Shift + click or drag", "Shift + 点击或划线"],
  swapDoes: ["Have the model find one line without changing tool", "不切换工具，让模型查找一行"],
  alternative: [
    "Pick another reading of the line, or of a highlighted character",
    "选用整行的候选结果，或标记的字的候选字",
  ],
  readAs: ["Read as {{text}}", "改为“{{text}}”"],
  replace: ["Replace {{from}} with {{to}}", "将“{{from}}”替换为“{{to}}”"],
  reading: ["The model is still reading.", "模型仍在识别。"],
  readingNow: ["Reading…", "识别中…"],
  guess: [
    "No box was found: drag its corners onto the text, or delete it.",
    "未找到文本框：请把四角拖到文字上，或删除本行。",
  ],
  confirmUnchanged: [
    "Nothing has changed since the review. Submit again to confirm that it is correct.",
    "与审核时相比没有任何修改。若确认无误，请再次提交。",
  ],
  notFound: [
    "The model finds no text there. Drag along the text, or draw the box yourself.",
    "模型在此处没有找到文字。请沿文字划线，或手动绘制。",
  ],
  noModel: ["No model is available. Draw the box yourself (Q).", "没有可用的模型，请手动绘制（Q）。"],
  modelUnreachable: [
    "The model can't be reached. Draw the box yourself (Q).",
    "无法连接模型，请手动绘制（Q）。",
  ],
  quadHint: [
    "Click four corners or drag a rectangle, type the text, and press Enter. Shift + click lets the model find the line.",
    "点击四个角或拖出矩形，输入文字后按 Enter。Shift + 点击可让模型查找文本行。",
  ],
  curveHint: [
    "Click along one edge and back along the other. Enter ends the line.",
    "沿一条边点击，再沿另一条边返回；按 Enter 结束。",
  ],
  unchecked: [
    "{{count}} to check. Enter confirms a line and goes to the next.",
    "{{count}} 行待检查。按 Enter 确认并进入下一行。",
  ],
  doubtful: [
    "{{count}} to check, {{doubtful}} doubtful. Enter confirms a line and goes to the doubtful ones first.",
    "{{count}} 行待检查，其中 {{doubtful}} 行存疑。按 Enter 确认，并优先进入存疑的行。",
  ],
  unseen: [
    "These lines have not been in view yet. Check them, then submit again.",
    "这些行还没有显示过。请核对后再次提交。",
  ],
  keywords: ["Keywords: {{keywords}}", "关键词：{{keywords}}"],
  empty: ["No lines yet", "还没有文本行"],
  next: [
    "Confirm the line and go to the next, doubtful ones first; end a curve",
    "确认本行并进入下一行，存疑的行优先；结束弯曲文本行",
  ],
  previous: ["Go to the previous line", "回到上一行"],
  escape: ["Cancel drawing, leave the text field, or deselect the line", "取消绘制、离开输入框或取消选择"],
  illegible: ["Mark or unmark as illegible", "标为无法辨认或取消"],
  turn: ["Rotate the reading direction", "旋转阅读方向"],
  split: ["Split the line at the text cursor", "在光标处拆分文本行"],
  merge: ["Merge with the line that continues it", "与相接的文本行合并"],
  remove: ["Delete the line", "删除文本行"],
  zoomToLine: ["Zoom to the line", "缩放到本行"],
  nudge: [
    "Nudge the line, or the corner last clicked; ten times as far with Shift",
    "微调文本行或最近点击的角；按住 Shift 移动十倍",
  ],
  clickLine: ["Click or drag a line or its corner", "点击或拖动文本行或它的角"],
  clickLineDoes: ["Select or move it", "选择或移动"],
  drawOver: ["Ctrl + click", "Ctrl + 点击"],
  drawOverDoes: ["Start a line on top of another", "在已有文本行上开始绘制"],
  noArea: ["That shape has no area. Draw it again.", "该形状没有面积，请重新绘制。"],
  crossed: ["That shape crosses itself, so it was not kept.", "该形状自相交，未予保留。"],
  fewPoints: ["A line needs at least four points.", "文本行至少需要四个点。"],
  noNeighbour: ["There is no nearby line to merge with.", "本行两端附近没有可合并的文本行。"],
  needsField: ["This line needs its “{{field}}”.", "本行的“{{field}}”还未填写。"],
  needsPhotoField: ["The photo needs its “{{field}}”.", "本照片的“{{field}}”还未填写。"],
  needsText: [
    "Type this line's text, mark it illegible (Alt+I) or delete it (Alt+X).",
    "请输入本行文字，或标为无法辨认（Alt+I），或删除（Alt+X）。",
  ],
  unfinished: ["Finish the line that you are drawing, or press Esc.", "请先画完当前文本行，或按 Esc 取消。"],
  confirmEmpty: [
    "There are no lines. Submit again if the photo has no text.",
    "没有任何文本行。若照片确实没有文字，请再次提交。",
  ],
  failsChecks: [
    "A check has flagged a line. If the photo really reads so, submit again.",
    "有文本行未通过检查。若照片上确实如此，请再次提交。",
  ],
});

export type MessageKey = Parameters<typeof t>[0];
