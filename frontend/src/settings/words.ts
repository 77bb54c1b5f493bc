import { words } from "../language/words";

const PAIRS = {
  conflict: [
    "Nothing was saved, since somebody else has changed this meanwhile: {{names}}. Save again to put yours in its place.",
    "未保存：其他人刚刚修改了{{names}}。再次保存将以你的内容覆盖。",
  ],
  theirs: ["Somebody has changed it to: {{value}}", "已被其他人改为：{{value}}"],
  project: ["Project", "项目"],
  name: ["Name", "名称"],
  currency: ["Currency code", "货币代码"],
  lease_minutes: ["Minutes until an idle task is freed", "任务闲置多少分钟后释放"],
  guidelines: ["Guidelines for annotators and reviewers", "给标注员和审核员的规范"],
  checks: ["Spot-checks", "抽检"],
  checksAbout: ["Changes apply to samples drawn from now on.", "修改只影响此后抽取的样本。"],
  working_alone: [
    "Working alone: submitted labels are accepted at once, marked unchecked",
    "独自标注：提交即通过，并标记为未经抽检",
  ],
  full_chunk_size: ["Full labels in a chunk", "每批完整标注数"],
  weak_chunk_size: ["Weak labels in a chunk", "每批弱标注数"],
  sample_percent: ["Share checked (%)", "抽检比例（%）"],
  sample_floor: ["Minimum lines or keywords checked", "最少抽检的文本行或关键词数"],
  pass_percent: ["Bar to pass (%)", "通过标准（%）"],
  matching: ["Keyword matching", "关键词匹配"],
  matchingAbout: [
    "Each training run fits the matcher on the val photos, to find as many keywords as it can at this precision.",
    "每次训练都会在验证集上调整匹配阈值，在达到此精确率的前提下找到尽可能多的关键词。",
  ],
  match_precision: ["Precision (%)", "精确率（%）"],
  learning: ["Active learning", "主动学习"],
  learningAbout: [
    "A random share of 100 stops the model from choosing and ordering tasks. Tasks without pre-fill measure what it saves. The autopilot's switch is on the Plan page.",
    "随机比例设为 100 时，模型不再挑选任务或调整顺序。不带预填的任务用于衡量预填节省的时间。自动训练可在“规划”页面开启。",
  ],
  random_percent: ["Chosen at random (%)", "随机挑选比例（%）"],
  unassisted_percent: ["Without pre-fill (%)", "不带预填的比例（%）"],
  autopilot: ["Autopilot", "自动训练"],
  autopilot_lines: ["New lines for a run", "触发训练的新增行数"],
  autopilot_minutes: ["Minutes of such a run", "每次训练时长（分钟）"],
  splits: ["Splits", "数据划分"],
  splitsAbout: [
    "Photos chosen for full labels are dealt in these proportions, unless a model has had its pick of them. A photo keeps the split that it has.",
    "选作完整标注的照片按此比例划分，经模型挑选过的除外。已划分的照片不会改变。",
  ],
  train_parts: ["Train parts", "训练集份数"],
  val_parts: ["Val parts", "验证集份数"],
  test_parts: ["Test parts", "测试集份数"],
  time_zone: ["Time zone", "时区"],
  review_plan: ["What is checked", "抽检方式"],
  images: ["A share of the photos of every chunk", "每个批次抽取部分照片"],
  chunks: ["A share of the chunks, whole", "抽取部分批次全检"],
  rework_by: ["Rework goes to", "返工交给"],
  author: ["Its author", "原标注员"],
  anyone: ["Anyone", "任何人"],
  curve: ["How often a chunk passes, by its true accuracy", "不同真实正确率的批次的通过概率"],
  curveClustered: ["Full labels, errors by whole photos", "完整标注（错误按整张照片出现）"],
  curveAbout: [
    "For a chunk that has filled, with {{lines}} lines a photo. Real errors lie between the two curves for full labels.",
    "按已满的批次、每张照片 {{lines}} 行计算。完整标注的实际情况介于两条曲线之间。",
  ],
  curveWhole: [
    "Chunks that wait share the fate of the one that is checked.",
    "等待中的批次随被抽中的批次一起通过或送审。",
  ],
  tests: ["Gold tasks and second opinions", "金标任务与二次标注"],
  testsAbout: [
    "Gold tasks begin once images are made gold, on the Quality page. Both are paid like other tasks.",
    "在“质量”页面设置金标照片后，金标任务才会开始。两者与普通任务同样计酬。",
  ],
  qualification_tasks: ["Tasks in a newcomer's test", "资格测试的任务数"],
  gold_percent: ["Share of gold tasks (%)", "金标任务比例（%）"],
  gold_bar_percent: ["Least gold accuracy (%)", "金标最低正确率（%）"],
  second_opinion_percent: ["Second opinions (%)", "二次标注比例（%）"],
  pauses: ["Pausing people", "自动暂停"],
  pausesAbout: [
    "Ten answers that are too fast, without as many others between, pause a person. Each further line adds a quarter to a photo's least seconds. 0 turns a rule off.",
    "过快的提交比正常提交累计多出十次时，将暂停该人员。照片每多一行，最短用时增加四分之一。设为 0 则关闭该规则。",
  ],
  least_seconds: ["Least seconds a photo", "每张照片最短用时（秒）"],
  most_skips: ["Skips in a row", "连续跳过次数"],
  money: ["Money", "预算"],
  moneyAbout: [
    "Once the budget is spent, no more tasks are handed out. Review goes on. Leave it empty for no limit.",
    "预算用完后不再分配任务，审核照常进行。留空表示不限。",
  ],
  budget: ["Budget", "预算总额"],
  budget_warning_percent: ["Warn at (%)", "提醒阈值（%）"],
} as const;

export const t = words(PAIRS);

/** The name that the settings page gives a setting or one of its choices. */
export function settingName(key: string): string {
  return Object.hasOwn(PAIRS, key) ? t(key as keyof typeof PAIRS) : key;
}
