import { Button, Code, Group, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { count, day, decimal, percent } from "../language/formats";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel, Row, Rows } from "../shell/Panel";
import { Listing } from "./ImportReport";

const t = words({
  title: ["Releases", "发布版本"],
  about: [
    "A release freezes the accepted labels under a name, with a data card. It exports as the same bytes for ever, unless a photo is later blurred further or erased.",
    "发布版本以一个名称冻结当前已通过的标注，并附带数据卡。每次导出的内容完全相同，除非其中的照片此后被进一步模糊或删除。",
  ],
  name: ["Name", "名称"],
  make: ["Make release", "创建发布版本"],
  made: ["Made", "创建日期"],
  photos: ["Photos", "照片数"],
  errors: ["Error rate", "错误率"],
  hours: ["Man-hours", "工时"],
  checksum: ["Checksum", "校验和"],
  since: ["Since then", "此后的变化"],
  unchanged: ["Unchanged", "无"],
  changed: ["Photos changed: {{count}}", "{{count}} 张照片有变化"],
  blurred: ["blurred further", "已进一步模糊"],
  erased: ["erased", "已删除"],
  none: ["There is none yet.", "还没有发布版本。"],
});

interface Card {
  day: string;
  checksum: string;
  man_hours: number;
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
      <Problem error={make.error} />
      {job && job.state !== "done" && <JobCard job={job} />}
      <Rows head={columns.map((name) => t(name))} empty={t("none")}>
        {releases.map(({ name, changes, ...release }) => {
          const { error_rate: rate, ...card } = release.card as unknown as Card;
          return (
            <Row
              key={name}
              cells={[
                name,
                day(card.day),
                count(card.splits.reduce((sum, { images }) => sum + images, 0)),
                rate ? `${percent(rate.rate, 2)} (${percent(rate.low, 2)}–${percent(rate.high, 2)})` : "–",
                decimal(card.man_hours),
                <Code key="checksum" title={card.checksum}>
                  {card.checksum.slice(0, 12)}
                </Code>,
                changes.length ? (
                  <Listing
                    key="changes"
                    title={t("changed", { count: changes.length })}
                    items={changes.map((one) => `${one.name}: ${t(one.change)}`)}
                  />
                ) : (
                  t("unchanged")
                ),
              ]}
            />
          );
        })}
      </Rows>
    </Panel>
  );
}
