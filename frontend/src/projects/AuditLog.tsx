import { NativeSelect } from "@mantine/core";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { formatDateTime, formatMoney } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { pauseName, term, versionName } from "../i18n/terms";
import { settingName } from "../settings/messages";
import { QueryResult, ShowMore } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import type { SectionProps } from "./section";

const t = defineMessages({
  title: ["Audit log", "操作日志"],
  when: ["Time", "时间"],
  who: ["User", "操作者"],
  what: ["Event", "内容"],
  system: ["The system or the command line", "系统或命令行"],
  none: ["There are no such events.", "没有此类记录。"],
  topic: ["Show", "显示"],
  all: ["Everything", "全部"],
  people: ["Roles and people", "角色与人员"],
  pay: ["Rates and pay", "单价与报酬"],
  privacy: ["Photos and privacy", "照片与隐私"],
  policy: ["Settings and rules", "设置与规则"],
  verdicts: ["Review results", "审核结论"],
  edits: ["Edits of labels", "标注修改"],
  models: ["Models", "模型"],
  removed: ["removed", "已移除"],
  erased: ["an erased photo", "已删除的照片"],
  everybody: ["everybody", "所有人"],
  everything: ["all activities", "所有工作"],
  anonymous: [", declared anonymous", "，并声明其不含隐私信息"],
  hour: ["per hour", "每小时"],
  item: ["per item", "每件"],
  from: [", from {{day}}", "，自 {{day}} 起"],
});

const ACTIONS = {
  project_created: ["Created the project", "创建了项目"],
  copied: ["Started it from “{{name}}”", "基于“{{name}}”创建"],
  example_added: ["Made an example of {{image}}", "将 {{image}} 用作示例"],
  example_removed: ["Removed the example of {{image}}", "移除了示例 {{image}}"],
  archived: ["Archived the project", "归档了项目"],
  unarchived: ["Brought the project back from the archive", "取消了项目归档"],
  member_added: ["Added {{user}} as {{role}}", "将 {{user}} 添加为{{role}}"],
  site_admin_added: ["Made {{user}} a site admin", "将 {{user}} 设为站点管理员"],
  site_admin_removed: ["{{user}} is a site admin no longer", "{{user}} 不再是站点管理员"],
  model_deleted: ["Deleted the model: {{version}}", "删除了模型：{{version}}"],
  settings_changed: ["Changed {{changes}}", "修改了 {{changes}}"],
  invited: ["Created an invitation link for {{uses}} × {{role}}", "生成了 {{uses}} 名{{role}}的邀请链接"],
  invitation_revoked: ["Revoked an invitation link for {{role}}", "作废了{{role}}的邀请链接"],
  joined: ["Joined as {{role}}", "以{{role}}身份加入"],
  reset_link_made: ["Created a password reset link for {{user}}", "生成了重置 {{user}} 密码的链接"],
  role_changed: ["Role of {{user}}: {{before}} → {{after}}", "{{user}} 的角色：{{before}} → {{after}}"],
  paused: ["Paused {{user}}: {{why}}", "暂停了 {{user}}：{{why}}"],
  resumed: ["Resumed {{user}}", "恢复了 {{user}}"],
  rate_set: [
    "Set {{amount}} {{per}} for {{user}}, {{activity}}{{from}}",
    "为{{user}}的{{activity}}设置单价：{{per}} {{amount}}{{from}}",
  ],
  rate_deleted: [
    "Deleted the rate of {{amount}} {{per}} for {{user}}, {{activity}}",
    "删除了{{user}}的{{activity}}单价：{{per}} {{amount}}",
  ],
  adjusted: [
    "Adjusted the pay of {{user}} by {{amount}}: {{reason}}",
    "调整 {{user}} 的报酬 {{amount}}：{{reason}}",
  ],
  period_closed: [
    "Closed the pay period {{first_day}} to {{last_day}}: {{amount}}",
    "结算了 {{first_day}} 至 {{last_day}} 的报酬：{{amount}}",
  ],
  gold_added: ["Added gold labels: {{count}} ({{kind}})", "将 {{count}} 条{{kind}}设为金标"],
  gold_retired: ["Retired gold labels: {{count}} ({{kind}})", "停用了 {{count}} 条{{kind}}金标"],
  check_passed: [
    "Passed chunk {{chunk}} in round {{round}}, with {{wrong}} of {{units}} wrong",
    "批次 {{chunk}} 第 {{round}} 轮通过，{{units}} 项中 {{wrong}} 项有误",
  ],
  check_failed: [
    "Failed chunk {{chunk}} in round {{round}}, with {{wrong}} of {{units}} wrong",
    "批次 {{chunk}} 第 {{round}} 轮未通过，{{units}} 项中 {{wrong}} 项有误",
  ],
  label_faulted: [
    "Marked errors in {{image}}, outside the sample: {{count}}",
    "在抽样之外为 {{image}} 标出 {{count}} 处错误",
  ],
  fault_upheld: [
    "Rejected the dispute of {{user}} about {{image}}. {{answer}}",
    "驳回了 {{user}} 对 {{image}} 的申诉。{{answer}}",
  ],
  fault_overturned: [
    "Overturned an error of {{user}} in {{image}}. {{answer}}",
    "撤销了 {{user}} 在 {{image}} 中的错误。{{answer}}",
  ],
  imported: ["Imported photos: {{photos}}{{anonymous}}", "导入了 {{photos}} 张照片{{anonymous}}"],
  declared_anonymous: ["Declared photos anonymous: {{count}}", "声明 {{count}} 张照片不含隐私信息"],
  declaration_revoked: [
    "Queued photos declared anonymous for blurring: {{count}}",
    "将 {{count}} 张已声明不含隐私的照片送去模糊",
  ],
  cover_added: ["Blurred a part of {{image}}", "模糊了 {{image}} 的一处区域"],
  cover_removed: ["Undid a blur in {{image}}", "撤销了 {{image}} 的一处模糊"],
  covers_kept: ["Kept blurs in {{image}}: {{count}}", "保留了 {{image}} 的 {{count}} 处模糊"],
  erased: ["Erased photos permanently: {{count}}", "永久删除了 {{count}} 张照片"],
  font_added: ["Added the font {{name}}", "添加了字体 {{name}}"],
  font_removed: ["Removed the font {{name}}", "移除了字体 {{name}}"],
  names_added: ["Added names to the list: {{count}}", "向名称列表添加了 {{count}} 个名称"],
  names_replaced: ["Replaced the list by names: {{count}}", "用 {{count}} 个名称替换了名称列表"],
  names_cleared: ["Cleared the list of names", "清空了名称列表"],
  name_removed: ["Removed a known name", "移除了一个已知名称"],
  released: ["Created the release {{name}}", "创建了发布版本 {{name}}"],
  release_deleted: ["Deleted the release {{name}}", "删除了发布版本 {{name}}"],
  contributor_added: ["Allowed {{user}} to add photos", "允许 {{user}} 添加照片"],
  contributor_removed: ["Stopped allowing {{user}} to add photos", "不再允许 {{user}} 添加照片"],
  tasks_created: ["Created tasks: {{count}} ({{kind}})", "创建了 {{count}} 项{{kind}}任务"],
  tasks_withdrawn: ["Withdrew tasks: {{count}}", "撤回了 {{count}} 项任务"],
  training_started: [
    "Started training {{network}} for {{minutes}} min",
    "开始训练 {{network}}，时长 {{minutes}} 分钟",
  ],
  model_activated: ["Activated: {{version}}", "启用了{{version}}"],
  pretrained_changed: [
    "The site's pretrained model changed from {{former}} to {{chosen}}",
    "站点的预训练模型已由 {{former}} 改为 {{chosen}}",
  ],
  weak_held_out: [
    "Held weak labels out to judge models on: {{count}}",
    "留出 {{count}} 条弱标注用于评判模型",
  ],
  val_set_aside: ["Set photos aside for val: {{count}}", "划出 {{count}} 张照片作为验证集"],
  label_edited: ["Edited lines in {{image}}: {{count}}", "修改了 {{image}} 的 {{count}} 行"],
  label_restored: ["Restored an earlier label of {{image}}", "恢复了 {{image}} 的早先标注"],
  labels_replaced: [
    "Replaced people's labels by an import: {{count}}",
    "通过导入替换了 {{count}} 条人工标注",
  ],
  replace_started: [
    "Replaced “{{text}}” with “{{replacement}}” in lines: {{count}}",
    "在 {{count}} 行中将“{{text}}”替换为“{{replacement}}”",
  ],
  replace_undone: [
    "Undid the replace of “{{text}}” with “{{replacement}}”",
    "撤销了将“{{text}}”替换为“{{replacement}}”",
  ],
  sent_to_review: ["Sent accepted labels to review: {{count}}", "将 {{count}} 条已通过的标注退回复核"],
  sent_to_rework: ["Sent accepted labels to rework: {{count}}", "将 {{count}} 条已通过的标注退回返工"],
  columns_added: ["Gave photos the columns {{names}}: {{count}}", "为 {{count}} 张照片添加了列 {{names}}"],
  column_removed: ["Deleted the column {{name}}", "删除了列 {{name}}"],
} as const;
const action = defineMessages(ACTIONS);

const TOPICS = ["all", "people", "pay", "privacy", "policy", "verdicts", "edits", "models"] as const;
const MAX_VALUE_LENGTH = 60;
/** Settings whose values are free text, and so are never translated. */
const FREE_TEXT = ["name", "guidelines", "characters"];

function describeEntry({ action: name, details }: Api["AuditEntry"], currency?: string): string {
  if (!(name in ACTIONS)) return `${name} ${JSON.stringify(details)}`;
  // The fields of `details` depend on the action.
  const values = details as Record<string, never>;
  const value = (key: string, text = "") =>
    (FREE_TEXT.includes(key) ? text.slice(0, MAX_VALUE_LENGTH) : settingName(text)) || "–";
  const changes = () =>
    Object.entries<string>(values.after ?? {})
      .map(
        ([key, after]) => `${settingName(key)}: ${value(key, values.before?.[key])} → ${value(key, after)}`,
      )
      .join("; ");
  const roles = name === "role_changed";
  return action(name as keyof typeof ACTIONS, {
    ...values,
    changes: name === "settings_changed" && changes(),
    before: roles && values.before && term(values.before),
    after: roles && values.after ? term(values.after) : t("removed"),
    role: values.role && term(values.role),
    kind: values.kind && term(values.kind),
    why: values.why && pauseName(values.why),
    image: values.image === "[erased]" ? t("erased") : values.image,
    user: values.user ?? t("everybody"),
    activity: values.activity ? term(values.activity) : t("everything"),
    anonymous: values.no_blur ? t("anonymous") : "",
    per: values.per && t(values.per),
    from: values.starts_on ? t("from", { day: values.starts_on }) : "",
    amount: values.amount && formatMoney(values.amount, currency, 4),
    version: versionName(values.version ?? 0),
  });
}

export default function AuditLog({ project }: SectionProps) {
  const [topic, setTopic] = useState<(typeof TOPICS)[number]>("all");
  const entries = usePagedQuery(["audit", project.id, topic], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/audit", {
        params: {
          path: { project_id: project.id },
          query: { before, topic: topic === "all" ? undefined : topic },
        },
      }),
    ),
  );
  return (
    <Panel
      title={t("title")}
      aside={
        <NativeSelect
          aria-label={t("topic")}
          data={TOPICS.map((value) => ({ value, label: t(value) }))}
          onChange={(event) => setTopic(event.target.value as typeof topic)}
        />
      }
    >
      <QueryResult of={entries}>
        {(rows) => (
          <DataTable head={[t("when"), t("who"), t("what")]} empty={t("none")}>
            {rows.map((entry) => (
              <DataRow
                key={entry.id}
                cells={[
                  formatDateTime(entry.created_at, project.time_zone),
                  entry.actor ?? t("system"),
                  describeEntry(entry, project.currency),
                ]}
              />
            ))}
          </DataTable>
        )}
      </QueryResult>
      <ShowMore of={entries} />
    </Panel>
  );
}
