import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  list: ["List of names", "名称列表"],
  listAbout: [
    "Shops and brands that the photos may show. They settle the model's doubtful readings, and the editors complete from them. Give a text file with a name on each line, or a CSV or XLSX sheet, with up to a million names.",
    "照片中可能出现的店名和品牌。模型拿不准时会据此判断，编辑器也会据此补全。可上传每行一个名称的文本文件，或 CSV、XLSX 表格，最多一百万个名称。",
  ],
  listed: ["In the list", "列表中的名称"],
  listedNote: ["Given by admins", "由管理员提供"],
  keywords: ["From keywords", "来自关键词"],
  keywordsNote: ["Accepted keywords count as names too", "已通过的关键词也算作已知名称"],
  add: ["Add from a file", "从文件添加"],
  replace: ["Replace the list", "替换列表"],
  clear: ["Clear the list", "清空列表"],
  confirmReplace: ["Replace the whole list by the names in {{file}}?", "用 {{file}} 中的名称替换整个列表？"],
  confirmClear: [
    "Delete the whole list? Accepted keywords still count.",
    "删除整个列表？已通过的关键词不受影响。",
  ],
  encoding: ["Encoding", "编码"],
  detected: ["Detect", "自动识别"],
  report: [
    "Added: {{added}}. Already there: {{known}}. Duplicates: {{duplicates}}. Rows without a name: {{problems}}.",
    "新增 {{added}} 个，已有 {{known}} 个，重复 {{duplicates}} 个，{{problems}} 行没有可用的名称。",
  ],
  unlisted: ["And {{more}} more.", "另有 {{more}} 行。"],
  known: ["Known names", "已知名称"],
  knownAbout: [
    "A name that you remove no longer counts, even as a keyword, until it is added again. Labels stay as they are.",
    "移除的名称即使是关键词也不再使用，直到重新添加。已有的标注不变。",
  ],
  search: ["Search the names", "搜索名称"],
  name: ["Name", "名称"],
  inList: ["Listed", "在列表中"],
  yes: ["Yes", "是"],
  no: ["No", "否"],
  photos: ["Photos", "照片数"],
  remove: ["Remove", "移除"],
  removeName: ["Remove {{name}}", "移除 {{name}}"],
  none: ["There are no known names yet.", "还没有已知名称。"],
  noMatch: ["No name matches.", "没有匹配的名称。"],
  more: ["There are more. Search to find them.", "还有更多名称，请通过搜索查找。"],
});
