import { Text } from "@mantine/core";
import type { Api } from "../api/client";
import { words } from "../language/words";

const t = words({
  summary: [
    "Photos: {{photos_added}} added, {{photos_known}} already there. Labels: {{full_labels}} full and {{weak_labels}} weak stored, {{unchanged_labels}} unchanged, {{mended_polygons}} polygons mended. Tasks: {{tasks}}.",
    "照片：新增 {{photos_added}} 张，已存在 {{photos_known}} 张。标注：保存完整标注 {{full_labels}} 条、弱标注 {{weak_labels}} 条，{{unchanged_labels}} 条未变，修正多边形 {{mended_polygons}} 个。任务：{{tasks}} 项。",
  ],
  photos_restored: [
    "Photos whose lost files are restored: {{count}}.",
    "已恢复 {{count}} 张照片丢失的文件。",
  ],
  photos_to_blur: [
    "Photos that were declared anonymous, and are now blurred after all: {{count}}.",
    "{{count}} 张此前声明不含隐私的照片现已送去模糊。",
  ],
  formats: ["Label files: {{formats}}", "标注文件：{{formats}}"],
  passedOver: ["Passed over, as they hold no labels", "不含标注而被跳过的文件"],
  problems: ["Left out, or worth a look: {{count}}", "未导入或需留意：{{count}} 项"],
  unlabelled: ["Photos that the label files don't mention: {{count}}", "标注文件未提及的照片：{{count}} 张"],
});

interface Report {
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
      {(["photos_restored", "photos_to_blur"] as const).map(
        (key) =>
          !!job.report[key] && (
            <Text key={key} size="sm">
              {t(key, { count: job.report[key] })}
            </Text>
          ),
      )}
      <Findings job={job} />
    </>
  );
}

/** Of an import or its preview. */
export function Findings({ job }: { job: Api["Job"] }) {
  const report = job.report as unknown as Report;
  const formats = Object.entries(report.formats).map(([name, count]) => `${name} (${count})`);
  return (
    <>
      {formats.length > 0 && <Text size="sm">{t("formats", { formats: formats.join(", ") })}</Text>}
      <Listing title={t("problems", { count: report.problem_count })} items={report.problems} open />
      <Listing title={t("unlabelled", { count: report.unlabelled_count })} items={report.unlabelled} />
      <Listing title={t("passedOver")} items={report.passed_over} />
    </>
  );
}

export function Listing({ title, items, open }: { title: string; items: string[]; open?: boolean }) {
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
