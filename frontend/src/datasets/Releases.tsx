import { Button, Code, Group, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { count, day, decimal, percent } from "../language/formats";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel, Row, Rows } from "../shell/Panel";
import { Listing } from "./ImportReport";

const t = words({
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
  reallyRemove: [
    "Delete the release {{name}} and its stored exports? The labels are kept, but this snapshot can't be recovered.",
    "确定删除发布版本 {{name}} 及其已保存的导出文件吗？标注不受影响，但这份快照无法恢复。",
  ],
  none: ["There are no releases yet.", "还没有发布版本。"],
});

interface Card {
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
    queryFn: () => answer(api.GET("/api/projects/{project_id}/releases", inProject(projectId))),
  });
}

export function Releases({ projectId }: { projectId: number }) {
  const releases = useReleases(projectId).data ?? [];
  const [job] = useJobs(projectId, "release", 1).data ?? [];
  const make = useChange((name: string) =>
    answer(api.POST("/api/projects/{project_id}/releases", { ...inProject(projectId), body: { name } })),
  );
  const remove = useChange((release_id: number) =>
    answer(
      api.DELETE("/api/projects/{project_id}/releases/{release_id}", {
        params: { path: { project_id: projectId, release_id } },
      }),
    ),
  );
  const columns = ["name", "made", "photos", "errors", "hours", "checksum", "since"] as const;
  return (
    <Panel title={t("title")} about={t("about")}>
      <form onSubmit={withFields((field) => make.mutate(field("name")))}>
        <Group align="end">
          <TextInput name="name" label={t("name")} maxLength={100} required withAsterisk={false} />
          <Button type="submit" variant="default" loading={make.isPending}>
            {t("make")}
          </Button>
        </Group>
      </form>
      <Problem error={make.error ?? remove.error} />
      {job && job.state !== "done" && <JobCard job={job} />}
      <Rows head={[...columns.map((name) => t(name)), term("actions")]} empty={t("none")}>
        {releases.map(({ id, name, changes, ...release }) => {
          const card = release.card as unknown as Card;
          const leftOut = (card.left_out_awaiting_review ?? 0) + (card.left_out_in_rework ?? 0);
          return (
            <Row
              key={id}
              cells={[
                name,
                day(card.day),
                <Noted key="photos" note={leftOut > 0 && t("leftOut", { count: count(leftOut) })}>
                  {count(photosOf(card))}
                </Noted>,
                <ErrorRate key="errors" card={card} />,
                decimal(card.man_hours),
                <Code key="checksum" title={card.checksum}>
                  {card.checksum.slice(0, 12)}
                </Code>,
                <Changes key="changes" changes={changes} />,
                <Button
                  key="remove"
                  size="compact-sm"
                  variant="default"
                  onClick={() => window.confirm(t("reallyRemove", { name })) && remove.mutate(id)}
                >
                  {t("remove")}
                </Button>,
              ]}
            />
          );
        })}
      </Rows>
    </Panel>
  );
}

function photosOf(card: Card): number {
  return card.splits.reduce((sum, { images }) => sum + images, 0);
}

/** The rate says nothing of photos that no spot-check accepted. */
function ErrorRate({ card }: { card: Card }) {
  const { error_rate: measured, unchecked } = card;
  const checked = photosOf(card) - unchecked;
  const rate =
    measured && `${percent(measured.rate, 2)} (${percent(measured.low, 2)}–${percent(measured.high, 2)})`;
  if (rate && !unchecked) return rate;
  return (
    <Noted note={unchecked > 0 && t("unchecked", { count: count(unchecked) })}>
      {rate && checked ? t("inChecked", { rate, count: count(checked) }) : t("notMeasured")}
    </Noted>
  );
}

function Changes({ changes }: { changes: Api["Change"][] }) {
  if (!changes.length) return t("unchanged");
  const blurred = changes.filter(({ change }) => change === "blurred");
  const erased = changes.length - blurred.length;
  const items = blurred.map(({ name }) => `${name}: ${t("blurred")}`);
  return (
    <Listing
      title={t("changed", { count: changes.length })}
      items={erased ? [...items, t("erased", { count: erased })] : items}
    />
  );
}

function Noted({ note, children }: { note: string | false; children: string }) {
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
