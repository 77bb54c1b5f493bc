import { Button, Checkbox, Group, NativeSelect, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { useColumns } from "./Columns";
import { CollapsibleList } from "./ImportReport";
import { Releases, useReleases } from "./Releases";
import { Statistics } from "./Statistics";

const t = defineMessages({
  title: ["Export the data set", "导出数据集"],
  about: [
    "A ZIP file with the blurred photos, their accepted labels and splits, and checksums. It is kept for a week.",
    "导出为 ZIP 文件，包含模糊处理后的照片、已通过的标注、数据划分和校验和，保留一周。",
  ],
  format: ["Format", "格式"],
  lsvt: ["LSVT", "LSVT"],
  icdar2015: ["ICDAR 2015", "ICDAR 2015"],
  "paddleocr-det": ["PaddleOCR detection", "PaddleOCR 检测"],
  "paddleocr-kie": ["PaddleOCR KIE", "PaddleOCR 关键信息抽取"],
  "sign-sheet": ["A sheet of signs (CSV)", "招牌表格（CSV）"],
  "paddleocr-rec": ["PaddleOCR recognition", "PaddleOCR 识别"],
  mmocr: ["MMOCR", "MMOCR"],
  coco: ["COCO", "COCO"],
  labelme: ["LabelMe", "LabelMe"],
  huggingface: ["Hugging Face image folder", "Hugging Face 图像文件夹"],
  what: ["Labels", "内容"],
  now: ["Current labels", "当前的标注"],
  release: ["Release {{name}}", "发布版本 {{name}}"],
  unreviewed: ["Include labels that await review", "同时导出待审核的标注"],
  matches: [
    "Include the model's unconfirmed boxes, marked as such",
    "同时导出模型匹配但未确认的文本框（带标记）",
  ],
  columns: ["Include the photos' further columns", "同时导出照片的附加列"],
  labelsOnly: ["Labels only, no photos", "不含照片"],
  start: ["Export", "导出"],
  summary: [
    "{{images}} photos with {{full_labels}} full and {{weak_labels}} weak labels; {{unchecked}} of them were not spot-checked here.",
    "共 {{images}} 张照片，完整标注 {{full_labels}} 条、弱标注 {{weak_labels}} 条，其中 {{unchecked}} 张未在本站抽检。",
  ],
  leftOut: [
    "Left out: {{left_out_images}} photos that await blurring or have no accepted label that this format supports, {{left_out_awaiting_review}} labels that await review, and {{left_out_in_rework}} in rework.",
    "未导出：{{left_out_images}} 张没有此格式可保存的已通过标注或尚待模糊的照片，{{left_out_awaiting_review}} 条待审核的标注，{{left_out_in_rework}} 条返工中的标注。",
  ],
  losses: ["Data that this export does not include", "此次导出未能保留的内容"],
  lost: [
    "Photos left out because their stored files are missing: {{count}}. Import them again.",
    "{{count}} 张照片的文件已丢失，未导出。请重新导入这些照片。",
  ],
  download: ["Download", "下载"],
  toFolder: ["Written to a folder from the command line.", "已通过命令行写入文件夹。"],
  discarded: [
    "The file was deleted: it was a week old, its release was deleted, or a photo has since been blurred or erased.",
    "文件已删除：已超过一周、所属发布版本已删除，或其中的照片此后被模糊或删除。",
  ],
});

const FORMATS = [
  "lsvt",
  "icdar2015",
  "paddleocr-det",
  "paddleocr-rec",
  "paddleocr-kie",
  "mmocr",
  "coco",
  "labelme",
  "huggingface",
  "sign-sheet",
] as const;

export default function Exports({ project }: SectionProps) {
  return (
    <>
      <ExportForm projectId={project.id} />
      <Releases projectId={project.id} />
      <Statistics projectId={project.id} />
    </>
  );
}

function ExportForm({ projectId }: { projectId: number }) {
  const jobs = useJobs(projectId, "export", 4);
  const releases = useReleases(projectId).data ?? [];
  const hasColumns = !!useColumns(projectId).data?.length;
  const [picked, setRelease] = useState("");
  const release = releases.some(({ name }) => name === picked) ? picked : "";
  const start = useRefreshingMutation((body: Api["ExportOptionsRequest"]) =>
    unwrap(api.POST("/api/projects/{project_id}/exports", { ...projectParams(projectId), body })),
  );
  return (
    <Panel title={t("title")} description={t("about")}>
      <form
        onSubmit={onSubmitFields((field) =>
          start.mutate({
            format: field("format") as (typeof FORMATS)[number],
            release: release || undefined,
            unreviewed: !!field("unreviewed"),
            matches: !!field("matches"),
            columns: !!field("columns"),
            labels_only: !!field("labels_only"),
          }),
        )}
      >
        <Group align="end">
          <NativeSelect
            name="format"
            label={t("format")}
            data={FORMATS.map((value) => ({ value, label: t(value) }))}
          />
          <NativeSelect
            label={t("what")}
            maw={300}
            value={release}
            onChange={({ target }) => setRelease(target.value)}
            data={[
              { value: "", label: t("now") },
              ...releases.map(({ name }) => ({ value: name, label: t("release", { name }) })),
            ]}
          />
          <Button type="submit" loading={start.isPending}>
            {t("start")}
          </Button>
        </Group>
        <Group mt="sm">
          <Checkbox name="labels_only" label={t("labelsOnly")} />
          {hasColumns && <Checkbox name="columns" label={t("columns")} />}
          {!release && <Checkbox name="unreviewed" label={t("unreviewed")} />}
          {!release && <Checkbox name="matches" label={t("matches")} />}
        </Group>
      </form>
      <ErrorAlert error={start.error ?? jobs.error} />
      {jobs.data?.map((job) => (
        <JobCard key={job.id} job={job}>
          {job.state === "done" && <ExportResult job={job} />}
        </JobCard>
      ))}
    </Panel>
  );
}

function ExportResult({ job: { id, report } }: { job: Api["Job"] }) {
  const losses = report.losses as { message: string; count: number; examples: string[] }[];
  return (
    <>
      <Group justify="space-between">
        <Text size="sm" flex="1 1 300px">
          <Text component="b" display="block" inherit fw={700}>
            {t(report.format as (typeof FORMATS)[number])}
            {!!report.release && ` · ${t("release", { name: report.release })}`}
          </Text>
          {t("summary", report)} {!report.release && t("leftOut", report)}{" "}
          {!report.downloadable && t(report.discarded ? "discarded" : "toFolder")}
        </Text>
        {!!report.downloadable && (
          <Button
            component="a"
            href={`/api/jobs/${id}/download`}
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            {t("download")}
          </Button>
        )}
      </Group>
      <CollapsibleList
        title={t("lost", { count: report.left_out_lost })}
        items={(report.lost as string[] | undefined) ?? []}
        open
      />
      <CollapsibleList
        title={t("losses")}
        items={losses.map(({ message, count, examples }) => `${message} (${count}) ${examples.join(", ")}`)}
        open
      />
    </>
  );
}
