import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  planner: ["Plan the next labels", "规划下一批标注"],
  plannerAbout: [
    "Enter a budget to get the tasks expected to improve the model most. The budget includes rework and review.",
    "输入预算，即可得到最有望提升模型的任务组合。预算包含返工和审核。",
  ],
  budget: ["Budget", "预算"],
  unit: ["Unit", "单位"],
  hours: ["Man-hours", "工时"],
  weakOnly: ["No full labels, only keywords", "不做完整标注，只标关键词"],
  propose: ["Propose a mix", "生成方案"],
  tasks: ["Tasks", "任务数"],
  cost: ["Cost", "成本"],
  timed: [
    "{{kind}}: {{seconds}} s for a typical photo, measured in this project.",
    "{{kind}}：平均每张 {{seconds}} 秒，来自本项目的计时。",
  ],
  assumed: ["{{kind}}: {{seconds}} s per photo, estimated.", "{{kind}}：每张 {{seconds}} 秒，为估计值。"],
  paperCosts: [
    "{{kind}}: {{seconds}} s per photo, from the C-SVT paper, since too few tasks have been timed in this project.",
    "{{kind}}：本项目的计时太少，按 C-SVT 论文的每张 {{seconds}} 秒计。",
  ],
  overBudget: [
    "After the existing tasks, only {{amount}} of the project's budget is left. No tasks are assigned once that is spent.",
    "扣除现有任务后，项目预算只剩 {{amount}}。预算用完后将停止分配任务。",
  ],
  missing: [
    "Tasks not created because no photo was left for them: {{tasks}}.",
    "另有 {{tasks}} 项任务未能创建：届时已没有可分配的照片。",
  ],
  unscored: [
    "Photos not yet scored by the active model: {{photos}}. Until then, photos that it already reads well may get a task.",
    "当前模型还有 {{photos}} 张照片未评分。评分完成前，模型已能正确识别的照片也可能被分配任务。",
  ],
  scoring: ["The proposal is updated when the scoring ends.", "评分结束后，方案会自动更新。"],
  allPhotos: [
    "This gives every available photo a task. The rest of the budget stays unspent.",
    "所有可分配的照片都将获得任务，剩余预算不会使用。",
  ],
  wellRead: [
    "Photos that the model is sure of get no task, unless they are drawn for the random share or for val. Hours that are left over stay unspent.",
    "模型有把握的照片不会分配任务，被随机抽中或用于验证集的除外。多余的工时不会使用。",
  ],
  imported: ["Imported labels count as zero hours.", "导入的标注不计工时。"],
  value: ["Expected", "预计"],
  tooFewRuns: [
    "Too few training runs to predict F: that needs {{count}} runs of one network on different amounts of labels. The hours are divided as in the C-SVT paper, as far as the available photos allow.",
    "训练次数太少，无法预测 F 值：同一网络至少需要 {{count}} 次标注量不同的训练。在照片数量允许的范围内，工时按 C-SVT 论文的比例分配。",
  ],
  expected: ["Expected end-to-end F", "预计端到端 F 值"],
  range: [
    "90% range {{low}} to {{high}}, after training on these and the existing tasks",
    "90% 区间 {{low}} 至 {{high}}；前提是这些任务和现有任务均已完成并用于训练",
  ],
  nothing: [
    "No task can be created: the budget is too small, or no photo is left for one.",
    "无法创建任务：预算太少，或已没有可分配的照片。",
  ],
  nothingOrSure: [
    "No task is proposed: the budget is too small, or the model is sure of the photos that are left. To label those anyway, create tasks on the Photos page.",
    "没有建议的任务：预算太少，或模型对剩余照片都有把握。如仍需标注，请在“照片”页面创建任务。",
  ],
  create: ["Create these tasks", "创建这些任务"],
  created: [
    "Tasks created: {{full}} full, {{weak}} weak and {{confirm}} to confirm, for about {{hours}} hours of labelling.",
    "已创建完整标注 {{full}} 项、弱标注 {{weak}} 项、确认任务 {{confirm}} 项，预计标注 {{hours}} 小时。",
  ],
  curve: ["End-to-end F of {{network}} on val, by man-hours", "{{network}} 的验证集端到端 F 值与工时"],
  keywordCurve: [
    "Held-out keywords that {{network}} reads, by man-hours",
    "{{network}} 对留出关键词的识别率与工时",
  ],
  noCurve: [
    "The curve of scores against man-hours appears once a model has been trained.",
    "训练出第一个模型后，这里将显示得分随工时变化的曲线。",
  ],
  noHours: [
    "There is no curve of scores against man-hours yet: the models so far learnt only from imported labels.",
    "暂无得分随工时变化的曲线：现有模型只学习过导入的标注。",
  ],
  runs: ["Measured", "实测"],
  high: ["Upper bound", "区间上限"],
  low: ["Lower bound", "区间下限"],
  inHours: ["{{hours}} h", "{{hours}} 小时"],
  order: ["Task selection and order", "任务的挑选与排序"],
  orderAbout: [
    "Weak tasks go first to the photos that the model is likeliest to misread. Full tasks are drawn at random from those that it doubts. {{percent}}% are left to chance, so that models can be judged fairly. A photo's details say why it was chosen.",
    "弱标注任务优先分配给模型最可能误读的照片，完整标注任务从模型没有把握的照片中随机抽取。另有 {{percent}}% 完全随机抽取，以便公正地评估模型。照片详情中会说明入选原因。",
  ],
  orderOff: [
    "The random share is 100%, so photos are chosen at random and the queue is not reordered. If the model chooses, the same gain takes fewer weak labels.",
    "随机比例为 100%，照片全部随机抽取，队列顺序保持不变。改由模型挑选后，达到同样的效果所需的弱标注更少。",
  ],
  scored: [
    "Photos with no full label and no task: {{free}}. Scored by the active model: {{scored}}.",
    "没有完整标注、也没有任务的照片：{{free}} 张；当前模型已评分：{{scored}} 张。",
  ],
  letChoose: ["Let the model choose", "改由模型挑选"],
  scoreNow: ["Score and order now", "立即评分并排序"],
  ordered: ["Open weak tasks reordered: {{ordered}}.", "已为 {{ordered}} 项待办的弱标注任务排序。"],
  noModel: ["Nothing was scored: there is no model yet.", "未能评分：还没有可用的模型。"],
  autopilot: ["Autopilot", "自动训练"],
  autopilotAbout: [
    "Trains for {{minutes}} minutes after every {{lines}} newly accepted lines. A better model is activated, and updates the pre-fill and the task order. You can change both numbers in the settings.",
    "每新通过 {{lines}} 行标注，就自动训练 {{minutes}} 分钟。更好的模型会被启用，并刷新预填和任务顺序。这两个数值可在设置中修改。",
  ],
  autopilotOn: ["Train automatically", "启用自动训练"],
  newLines: [
    "Accepted lines towards the next run: {{done}} of {{lines}}.",
    "已新通过 {{done}} 行，下次训练共需 {{lines}} 行。",
  ],
});
