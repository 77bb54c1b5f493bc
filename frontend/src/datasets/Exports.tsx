import { Button, Checkbox, Group, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { words } from "../language/words";
import type { SectionProps } from "../projects/ProjectPage";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";

const t = words({
  title: ["Export the data set", "导出数据集"],
  about: [
    "A ZIP file with the photos, their accepted labels as LSVT JSON, and their splits.",
    "导出为 ZIP 文件，包含照片、LSVT JSON 格式的已通过标注及数据划分。",
  ],
  unreviewed: ["Also take labels that await review", "同时导出待审核的标注"],
  start: ["Export", "导出"],
  summary: [
    "{{images}} photos with {{full_labels}} full and {{weak_labels}} weak labels; {{unchecked}} of them were not spot-checked here. Left out: {{left_out_images}} photos with no accepted label, {{left_out_awaiting_review}} labels that await review, and {{left_out_in_rework}} in rework.",
    "共 {{images}} 张照片，完整标注 {{full_labels}} 条、弱标注 {{weak_labels}} 条，其中 {{unchecked}} 张未在本站抽检。未导出：{{left_out_images}} 张没有已通过标注的照片，{{left_out_awaiting_review}} 条待审核的标注，{{left_out_in_rework}} 条返工中的标注。",
  ],
  download: ["Download", "下载"],
  toFolder: ["Written to a folder from the command line.", "已通过命令行写入文件夹。"],
});

export default function Exports({ project }: SectionProps) {
  const jobs = useJobs(project.id, "export", 10);
  const start = useChange((unreviewed: boolean) =>
    answer(
      api.POST("/api/projects/{project_id}/exports", { ...inProject(project.id), body: { unreviewed } }),
    ),
  );
  return (
    <Panel title={t("title")} about={t("about")}>
      <form onSubmit={withFields((field) => start.mutate(!!field("unreviewed")))}>
        <Group>
          <Button type="submit" loading={start.isPending}>
            {t("start")}
          </Button>
          <Checkbox name="unreviewed" label={t("unreviewed")} />
        </Group>
      </form>
      <Problem error={start.error ?? jobs.error} />
      {jobs.data?.map((job) => (
        <JobCard key={job.id} job={job}>
          {job.state === "done" && (
            <Group justify="space-between">
              <Text size="sm" flex="1 1 300px">
                {t("summary", job.report)} {!job.report.downloadable && t("toFolder")}
              </Text>
              {!!job.report.downloadable && (
                <Button
                  component="a"
                  href={`/api/jobs/${job.id}/download`}
                  variant="default"
                  leftSection={<IconDownload size={16} />}
                >
                  {t("download")}
                </Button>
              )}
            </Group>
          )}
        </JobCard>
      ))}
    </Panel>
  );
}
