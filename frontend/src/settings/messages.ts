import { defineMessages } from "../i18n/i18n";

const PAIRS = {
  conflict: [
    "Nothing was saved, because somebody else has just changed: {{names}}. Save again to overwrite their changes.",
    "未保存：其他人刚刚修改了{{names}}。再次保存将以你的内容覆盖。",
  ],
  theirs: ["Somebody has changed it to: {{value}}", "已被其他人改为：{{value}}"],
  project: ["Project", "项目"],
  name: ["Name", "名称"],
  currency: ["Currency code", "货币代码"],
  lease_minutes: ["Minutes until an idle task is released", "任务闲置多少分钟后释放"],
  guidelines: ["Guidelines for annotators and reviewers", "给标注员和审核员的规范"],
  unit: ["What one box holds", "每个框包含的内容"],
  unitAbout: [
    "A change pre-fills the open tasks again. Labels stay as they are.",
    "修改后会重新预填未完成的任务，已有标注保持不变。",
  ],
  unitUnset: [
    "Until you choose, the model splits lines as it was trained to.",
    "未选择时，模型按训练得到的方式断行。",
  ],
  lines: ["Lines", "整行"],
  phrases: ["Phrases", "短语"],
  words: ["Words", "单词"],
  checks: ["Spot-checks", "抽检"],
  checksAbout: ["Changes apply to samples drawn from now on.", "修改只影响此后抽取的样本。"],
  working_alone: [
    "Working alone: submitted labels are accepted at once, marked unchecked",
    "独自标注：提交即通过，并标记为未经抽检",
  ],
  full_chunk_size: ["Full labels per chunk", "每批完整标注数"],
  weak_chunk_size: ["Weak labels per chunk", "每批弱标注数"],
  sample_percent: ["Share checked (%)", "抽检比例（%）"],
  sample_floor: ["Minimum lines or keywords checked", "最少抽检的文本行或关键词数"],
  pass_percent: ["Accuracy needed to pass (%)", "通过标准（%）"],
  matching: ["Keyword matching", "关键词匹配"],
  matchingAbout: [
    "Each training run tunes the matching threshold on the val photos, to find as many keywords as possible at this precision.",
    "每次训练都会在验证集上调整匹配阈值，在达到此精确率的前提下找到尽可能多的关键词。",
  ],
  match_precision: ["Precision (%)", "精确率（%）"],
  learning: ["Active learning", "主动学习"],
  learningAbout: [
    "At 100% random, the model neither chooses nor orders tasks. Tasks without pre-fill are the control group that measures the time it saves. Turn the autopilot on or off on the Plan page.",
    "随机比例设为 100 时，模型不再挑选任务或调整顺序。不带预填的任务用于衡量预填节省的时间。自动训练可在“规划”页面开启。",
  ],
  random_percent: ["Chosen at random (%)", "随机挑选比例（%）"],
  unassisted_percent: ["Without the model's help (%)", "不带模型辅助的比例（%）"],
  autopilot: ["Autopilot", "自动训练"],
  autopilot_lines: ["New lines that trigger training", "触发训练的新增行数"],
  autopilot_minutes: ["Minutes per autopilot run", "每次训练时长（分钟）"],
  splits: ["Splits", "数据划分"],
  splitsAbout: [
    "Photos chosen for full labels are assigned to splits in this ratio, unless a model took part in selecting them. A photo's split never changes.",
    "选作完整标注的照片按此比例划分，经模型挑选过的除外。已划分的照片不会改变。",
  ],
  train_parts: ["Train ratio", "训练集份数"],
  val_parts: ["Val ratio", "验证集份数"],
  test_parts: ["Test ratio", "测试集份数"],
  time_zone: ["Time zone", "时区"],
  review_plan: ["Sampling method", "抽检方式"],
  images: ["Some photos from every chunk", "每个批次抽取部分照片"],
  chunks: ["All photos of some chunks", "抽取部分批次全检"],
  rework_by: ["Rework goes to", "返工交给"],
  author: ["The original annotator", "原标注员"],
  anyone: ["Anyone", "任何人"],
  curve: ["Probability that a chunk passes, by its true accuracy", "不同真实正确率的批次的通过概率"],
  curveClustered: ["Full labels, errors clustered by photo", "完整标注（错误按整张照片出现）"],
  curveAbout: [
    "For a complete chunk with {{lines}} lines per photo. For full labels, the real probability lies between the two curves.",
    "按已满的批次、每张照片 {{lines}} 行计算。完整标注的实际情况介于两条曲线之间。",
  ],
  curveWhole: [
    "Waiting chunks are accepted if the checked chunk passes, and reviewed if it fails.",
    "等待中的批次随被抽中的批次一起通过或送审。",
  ],
  tests: ["Gold tasks and second opinions", "金标任务与二次标注"],
  testsAbout: [
    "Gold tasks start once you add gold photos on the Quality page. Gold tasks and second opinions are paid like other tasks.",
    "在“质量”页面设置金标照片后，金标任务才会开始。两者与普通任务同样计酬。",
  ],
  qualification_tasks: ["Tasks in the qualification test", "资格测试的任务数"],
  gold_percent: ["Share of gold tasks (%)", "金标任务比例（%）"],
  gold_bar_percent: ["Minimum gold accuracy (%)", "金标最低正确率（%）"],
  second_opinion_percent: ["Second opinions (%)", "二次标注比例（%）"],
  pauses: ["Automatic pausing", "自动暂停"],
  pausesAbout: [
    "A person is paused once their too-fast submissions outnumber their normal ones by ten. The minimum time rises by a quarter for each additional line in a photo. Enter 0 to turn a rule off.",
    "过快的提交比正常提交累计多出十次时，将暂停该人员。照片每多一行，最短用时增加四分之一。设为 0 则关闭该规则。",
  ],
  least_seconds: ["Minimum seconds per photo", "每张照片最短用时（秒）"],
  most_skips: ["Consecutive skips before a pause", "连续跳过多少次后暂停"],
  money: ["Spending limit", "预算"],
  moneyAbout: [
    "Once the budget is spent, no more tasks are assigned, but review continues. Leave it empty for no limit.",
    "预算用完后不再分配任务，审核照常进行。留空表示不限。",
  ],
  budget: ["Budget", "预算总额"],
  budget_warning_percent: ["Warn at (%)", "提醒阈值（%）"],
  character_set: ["Character set", "字符集"],
  characterSetAbout: [
    "A line with any other character is flagged, not refused.",
    "含其他字符的文本行会被提示，但仍可提交。",
  ],
  printable: ["Any printable character", "所有可打印字符"],
  chinese: ["Chinese, ASCII and punctuation", "汉字、ASCII 和标点"],
  ascii: ["ASCII", "ASCII"],
  listed: ["Only the further characters", "仅限附加字符"],
  characters: ["Further characters", "附加字符"],
  charactersAbout: ["Type them, or paste a recogniser's dictionary.", "可直接输入，或粘贴识别模型的字典。"],
} as const;

export const t = defineMessages(PAIRS);

/** The name that the settings page gives a setting or one of its choices. */
export function settingName(key: string): string {
  return Object.hasOwn(PAIRS, key) ? t(key as keyof typeof PAIRS) : key;
}
