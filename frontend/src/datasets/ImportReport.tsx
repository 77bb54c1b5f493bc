import { Code, Group, Text } from "@mantine/core";
import type { PropsWithChildren } from "react";
import type { Api } from "../api/client";
import { t as fieldText } from "../fields/messages";
import { defineMessages } from "../i18n/i18n";
import { ErrorAlert } from "../shell/loading";

const t = defineMessages({
  summary: [
    "Photos: {{photos_added}} added, {{photos_known}} already there. Labels: {{full_labels}} full and {{weak_labels}} weak stored, {{unchanged_labels}} unchanged, {{mended_polygons}} polygons repaired. Tasks: {{tasks}}.",
    "照片：新增 {{photos_added}} 张，已存在 {{photos_known}} 张。标注：保存完整标注 {{full_labels}} 条、弱标注 {{weak_labels}} 条，{{unchanged_labels}} 条未变，修正多边形 {{mended_polygons}} 个。任务：{{tasks}} 项。",
  ],
  photos_restored: [
    "Photos whose missing files were restored: {{count}}.",
    "已恢复 {{count}} 张照片丢失的文件。",
  ],
  photos_to_blur: [
    "Photos that were declared anonymous earlier, and will now be blurred: {{count}}.",
    "{{count}} 张此前声明不含隐私的照片现已送去模糊。",
  ],
  photos_exported: [
    "Photos from a Streetscribe export, not scanned for faces again: {{count}}.",
    "{{count}} 张照片来自 Streetscribe 的导出，不再重复检测人脸。",
  ],
  replaced_labels: [
    "Labels that replace people's work, as revisions: {{count}}.",
    "{{count}} 条标注作为修订替换了人工标注。",
  ],
  unfinished_labels: [
    "Photos with a line that has no text: {{count}}. They get no label; their boxes pre-fill a task.",
    "{{count}} 张照片含有尚未录入文字的文本框。它们不作为标注，文本框将预填到任务中。",
  ],
  suggested_labels: [
    "Photos that have only a tool's suggestions, which pre-fill their tasks: {{count}}.",
    "{{count}} 张照片只有工具的自动识别结果，将用于预填任务。",
  ],
  tool_crops: [
    "Line crops saved by a labelling tool, skipped: {{count}}.",
    "已跳过标注工具保存的 {{count}} 张文本行截图。",
  ],
  untouched_frames: [
    "Empty frames, which get no label: {{count}}. If they have no text, tick “Empty frames have no text”.",
    "{{count}} 张照片没有任何标注框，按未标注处理。如果它们确实没有文字，请勾选“空白帧表示没有文字”。",
  ],
  difficult_with_text: [
    "Lines that are marked difficult and have a text: {{count}}. They count as illegible, unless you tick “Difficult lines are legible”.",
    "{{count}} 个文本行被标为困难但已有文字。除非勾选“困难文本行视为可辨认”，否则按无法辨认处理。",
  ],
  turned_polygons: [
    "Polygons that now start at their text's top left: {{count}}.",
    "已将 {{count}} 个多边形的起点调整到文字的左上角。",
  ],
  allRefused: ["No label was accepted. The list below says why.", "所有标注都未被接受，原因见下方列表。"],
  encodings: ["Encodings: {{encodings}}", "编码：{{encodings}}"],
  samples: ["Sample transcriptions:", "部分文字："],
  leftOut: ["Unsupported data that was left out", "标注中无法保存而被舍弃的内容"],
  field: ["Field “{{name}}”: {{count}}", "字段“{{name}}”：{{count}}"],
  value: ["Values that “{{name}}” doesn't allow: {{count}}", "字段“{{name}}”不允许的值：{{count}}"],
  newFields: [
    "The labels have fields or choices that the project lacks",
    "标注文件中有本项目尚无的字段或选项",
  ],
  createdFields: ["Fields and choices that were added", "已添加的字段和选项"],
  class: ["Class “{{name}}”: {{count}}", "类别“{{name}}”：{{count}}"],
  group: ["Groups: {{count}}", "分组：{{count}}"],
  score: ["Scores: {{count}}", "置信度：{{count}}"],
  formats: ["Label files: {{formats}}", "标注文件：{{formats}}"],
  skippedItems: ["Files skipped because they contain no labels", "不含标注而被跳过的文件"],
  problems: ["Errors and warnings: {{count}}", "错误与警告：{{count}} 项"],
  unlabelled: ["Photos that the label files don't mention: {{count}}", "标注文件未提及的照片：{{count}} 张"],
});

const COUNTS = [
  "photos_restored",
  "photos_to_blur",
  "photos_exported",
  "replaced_labels",
  "unfinished_labels",
  "suggested_labels",
  "tool_crops",
  "untouched_frames",
  "difficult_with_text",
  "turned_polygons",
] as const;

/** The optional parts are missing from reports that an earlier version stored. */
interface Report {
  encodings?: Record<string, number>;
  samples?: string[];
  left_out?: { kind: "field" | "value" | "class" | "group" | "score"; name: string; count: number }[];
  new_fields?: { name: string; type: Api["FieldType"]; choices: string[] }[];
  new_signs?: boolean;
  fields_created?: boolean;
  all_labels_refused?: boolean;
  formats: Record<string, number>;
  passed_over: string[];
  problems: string[];
  problem_count: number;
  unlabelled: string[];
  unlabelled_count: number;
}

export function ImportReport({ job }: { job: Api["Job"] }) {
  return (
    <>
      <Text size="sm">{t("summary", job.report)}</Text>
      <ImportDetails job={job} />
    </>
  );
}

/** The detected formats, counts and warnings of an import or its preview. `children` follow any new fields. */
export function ImportDetails({ job, children }: PropsWithChildren<{ job: Api["Job"] }>) {
  const report = job.report as unknown as Report;
  const { samples = [], left_out = [] } = report;
  const newFields = [
    ...(report.new_fields ?? []).map(
      ({ name, type, choices }) => `${name} (${fieldText(type)}) ${choices.join(", ")}`,
    ),
    ...(report.new_signs ? [fieldText("signs")] : []),
  ];
  const [formats, encodings] = [report.formats, report.encodings ?? {}].map((counts) =>
    Object.entries(counts)
      .map(([name, count]) => `${name} (${count})`)
      .join(", "),
  );
  return (
    <>
      <ErrorAlert error={report.all_labels_refused ? t("allRefused") : null} />
      {formats && <Text size="sm">{t("formats", { formats })}</Text>}
      {encodings && <Text size="sm">{t("encodings", { encodings })}</Text>}
      {samples.length > 0 && (
        <Group gap={6}>
          <Text size="sm">{t("samples")}</Text>
          {samples.map((text) => (
            <Code key={text} ff="inherit" fz="sm">
              {text}
            </Code>
          ))}
        </Group>
      )}
      {COUNTS.filter((key) => job.report[key]).map((key) => (
        <Text key={key} size="sm">
          {t(key, { count: job.report[key] })}
        </Text>
      ))}
      <CollapsibleList
        title={t(report.fields_created ? "createdFields" : "newFields")}
        items={newFields}
        open
      />
      {newFields.length > 0 && children}
      <CollapsibleList title={t("leftOut")} items={left_out.map(({ kind, ...rest }) => t(kind, rest))} open />
      <CollapsibleList title={t("problems", { count: report.problem_count })} items={report.problems} open />
      <CollapsibleList
        title={t("unlabelled", { count: report.unlabelled_count })}
        items={report.unlabelled}
      />
      <CollapsibleList title={t("skippedItems")} items={report.passed_over} />
    </>
  );
}

export function CollapsibleList({ title, items, open }: { title: string; items: string[]; open?: boolean }) {
  if (!items.length) return null;
  return (
    <Text component="details" size="sm" open={open}>
      <summary style={{ fontWeight: 600, cursor: "pointer" }}>{title}</summary>
      <Text component="ul" inherit mah={200} mt={4} tabIndex={0} style={{ overflow: "auto" }}>
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </Text>
    </Text>
  );
}
