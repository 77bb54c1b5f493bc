import { words } from "../language/words";

export const t = words({
  lookup: ["Character lookup", "查字"],
  hint: [
    "Drag a box around one character in the photo, or sketch it here.",
    "在照片上框出一个字，或在此手写。",
  ],
  pad: ["Sketch pad", "手写板"],
  undo: ["Undo a stroke", "撤销一笔"],
  clear: ["Clear", "清除"],
  anyRotation: ["It may be turned", "字可能是歪的"],
  noShape: ["No shape found.", "未找到字形。"],
  insert: ["Insert {{text}}", "插入“{{text}}”"],
  byModel: ["the model reads it", "模型识别结果"],
  search: ["Find a shape in the labels", "按字形搜索标注"],
  searchAbout: [
    "Shows what was typed for the characters that look like this one, so that you can spot one character typed in two ways. It gives the nearest 8 of each.",
    "列出与此字形相似的字被标注成了什么，便于发现同一个字被标注成了不同的字。每个字最多显示最相似的 8 处。",
  ],
  character: ["A character", "输入一个字"],
  find: ["Find", "搜索"],
  orSketch: ["Or sketch it", "或手写"],
  unlettered: [
    "Full labels that the search doesn't reach yet: {{labels}}.",
    "还有 {{labels}} 条完整标注尚未纳入搜索。",
  ],
  letter: ["Cut out their characters", "提取其中的字形"],
  nothing: ["No character in the labels looks like that.", "标注中没有相似的字形。"],
  nothingYet: [
    "Nothing like that is among the characters that have been cut out.",
    "已提取的字形中没有相似的。",
  ],
  typedAs: ["Typed as {{text}}", "标注为“{{text}}”"],
  alike: ["Find alike", "查找相似"],
  alikeOf: ["Find shapes like this one in {{name}}", "查找与 {{name}} 中此字相似的字形"],
  fonts: ["Fonts for the lookup", "查字所用的字体"],
  fontsAbout: [
    "Annotators find a character by comparing its shape with these fonts and the built-in ones. Add fonts like those on your signs: brush, seal or clerical script, or rarer characters.",
    "标注员查字时，会将字形与这些字体及内置字体比对。可添加与招牌相近的字体，如楷书、篆书、隶书，或收字更全的字体。",
  ],
  addFont: ["Add a font", "添加字体"],
  font: ["Font", "字体"],
  characters: ["Characters", "字数"],
  remove: ["Remove", "移除"],
  noFonts: ["No font has been added.", "尚未添加字体。"],
  entries: ["The index holds {{entries}} glyphs.", "索引共有 {{entries}} 个字形。"],
});
