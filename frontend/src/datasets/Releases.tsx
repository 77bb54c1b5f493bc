import { Button, Code, Group, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount, formatDate, formatDecimal, formatPercent } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { CollapsibleList } from "./ImportReport";

const t = defineMessages({
  title: ["Releases", "发布版本"],
  about: [
    "A release is a named snapshot of the accepted labels, with a data card. Its exports are byte-identical every time, unless a photo is later blurred further or erased.",
    "发布版本以一个名称冻结当前已通过的标注，并附带数据卡。每次导出的内容完全相同，除非其中的照片此后被进一步模糊或删除。",
  ],
  name: ["Name", "名称"],
  make: ["Create release", "创建发布版本"],
  made: ["Created", "创建日期"],
  photos: ["Photos", "照片数"],
  errors: ["Error rate", "错误率"],
  hours: ["Man-hours", "工时"],
  checksum: ["Checksum", "校验和"],
  since: ["Changes since", "此后的变化"],
  unchanged: ["Unchanged", "无"],
  changed: ["Photos changed: {{count}}", "{{count}} 张照片有变化"],
  blurred: ["blurred further", "已进一步模糊"],
  unchecked: ["Photos not checked: {{count}}", "{{count}} 张照片未经抽检"],
  inChecked: ["{{rate}} in the {{count}} checked photos", "已抽检的 {{count}} 张照片：{{rate}}"],
  notMeasured: ["Not measured", "未测量"],
  leftOut: ["Left out, in review or rework: {{count}}", "未包含审核或返工中的 {{count}} 条"],
  erased: ["Erased: {{count}}", "已删除：{{count}} 张"],
  remove: ["Delete", "删除"],
  confirmRemove: [
    "Delete the release {{name}} and its stored exports? The labels are kept, but this snapshot can't be recovered.",
    "确定删除发布版本 {{name}} 及其已保存的导出文件吗？标注不受影响，但这份快照无法恢复。",
  ],
  none: ["There are no releases yet.", "还没有发布版本。"],
});

interface DataCard {
  day: string;
  checksum: string;
  man_hours: number;
  unchecked: number;
  left_out_awaiting_review?: number;
  left_out_in_rework?: number;
  splits: { images: number }[];
  error_rate: { rate: number; low: number; high: number } | null;
}

export function useReleases(projectId: number) {
  return useQuery({
    queryKey: ["releases", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/releases", projectParams(projectId))),
  });
}

export function Releases({ projectId }: { projectId: number }) {
  const releases = useReleases(projectId).data ?? [];
  const [job] = useJobs(projectId, "release", 1).data ?? [];
  const create = useRefreshingMutation((name: string) =>
    unwrap(api.POST("/api/projects/{project_id}/releases", { ...projectParams(projectId), body: { name } })),
  );
  const remove = useRefreshingMutation((release_id: number) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/releases/{release_id}", {
        params: { path: { project_id: projectId, release_id } },
      }),
    ),
  );
  const columns = ["name", "made", "photos", "errors", "hours", "checksum", "since"] as const;
  return (
    <Panel title={t("title")} description={t("about")}>
      <form onSubmit={onSubmitFields((field) => create.mutate(field("name")))}>
        <Group align="end">
          <TextInput name="name" label={t("name")} maxLength={100} required withAsterisk={false} />
          <Button type="submit" variant="default" loading={create.isPending}>
            {t("make")}
          </Button>
        </Group>
      </form>
      <ErrorAlert error={create.error ?? remove.error} />
      {job && job.state !== "done" && <JobCard job={job} />}
      <DataTable head={[...columns.map((name) => t(name)), term("actions")]} empty={t("none")}>
        {releases.map(({ id, name, changes, ...release }) => {
          const card = release.card as unknown as DataCard;
          const leftOut = (card.left_out_awaiting_review ?? 0) + (card.left_out_in_rework ?? 0);
          return (
            <DataRow
              key={id}
              cells={[
                name,
                formatDate(card.day),
                <WithNote key="photos" note={leftOut > 0 && t("leftOut", { count: formatCount(leftOut) })}>
                  {formatCount(countPhotos(card))}
                </WithNote>,
                <ErrorRate key="errors" card={card} />,
                formatDecimal(card.man_hours),
                <Code key="checksum" title={card.checksum}>
                  {card.checksum.slice(0, 12)}
                </Code>,
                <Changes key="changes" changes={changes} />,
                <Button
                  key="remove"
                  size="compact-sm"
                  variant="default"
                  onClick={() => window.confirm(t("confirmRemove", { name })) && remove.mutate(id)}
                >
                  {t("remove")}
                </Button>,
              ]}
            />
          );
        })}
      </DataTable>
    </Panel>
  );
}

function countPhotos(card: DataCard): number {
  return card.splits.reduce((sum, { images }) => sum + images, 0);
}

/** A release's error rate, with the number of photos that it doesn't cover because they were not spot-checked. */
function ErrorRate({ card }: { card: DataCard }) {
  const { error_rate: measured, unchecked } = card;
  const checked = countPhotos(card) - unchecked;
  const rate =
    measured &&
    `${formatPercent(measured.rate, 2)} (${formatPercent(measured.low, 2)}–${formatPercent(measured.high, 2)})`;
  if (rate && !unchecked) return rate;
  return (
    <WithNote note={unchecked > 0 && t("unchecked", { count: formatCount(unchecked) })}>
      {rate && checked ? t("inChecked", { rate, count: formatCount(checked) }) : t("notMeasured")}
    </WithNote>
  );
}

function Changes({ changes }: { changes: Api["Change"][] }) {
  if (!changes.length) return t("unchanged");
  const blurred = changes.filter(({ change }) => change === "blurred");
  const erased = changes.length - blurred.length;
  const items = blurred.map(({ name }) => `${name}: ${t("blurred")}`);
  return (
    <CollapsibleList
      title={t("changed", { count: changes.length })}
      items={erased ? [...items, t("erased", { count: erased })] : items}
    />
  );
}

function WithNote({ note, children }: { note: string | false; children: string }) {
  return (
    <>
      {children}
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </>
  );
}
