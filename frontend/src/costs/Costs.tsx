import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { decimal, duration, moment, money } from "../language/formats";
import { term } from "../language/terms";
import { words } from "../language/words";
import type { SectionProps } from "../projects/ProjectPage";
import { useMembers } from "../projects/queries";
import { Loaded, Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel, Row, Rows } from "../shell/Panel";

const t = words({
  hours: ["Hours and cost", "工时与成本"],
  hoursAbout: [
    "Active time only: pauses of over a minute don't count, and nobody is credited more than the clock, however many tabs they open.",
    "只统计有效工时：超过一分钟的停顿不计入；无论打开多少标签页，都不会超过实际经过的时间。",
  ],
  activity: ["Activity", "工作类型"],
  time: ["Time", "时长"],
  manHours: ["Man-hours", "工时"],
  cost: ["Cost", "成本"],
  total: ["Total", "合计"],
  noHours: ["Nobody has worked yet.", "还没有工时记录。"],
  rates: ["Pay rates", "时薪"],
  ratesAbout: [
    "A rate holds from now on, and also prices earlier work that had none. A person's rate comes before an activity's, and that before the general one.",
    "时薪自设置之时起生效，此前没有时薪的工作也按它计价。个人时薪优先于工作类型时薪，其次才是通用时薪。",
  ],
  everybody: ["Everybody", "所有人"],
  everything: ["All activities", "所有工作"],
  former: ["A former member", "已移除的成员"],
  perHour: ["{{currency}} per hour", "每小时（{{currency}}）"],
  since: ["Since", "生效时间"],
  set: ["Set rate", "设置时薪"],
  remove: ["Delete", "删除"],
  reallyRemove: [
    "Delete this rate as a mistake? The work that it priced is priced again by the other rates.",
    "作为误填删除此时薪？按它计价的工作将改按其他时薪重新计价。",
  ],
  noRates: ["No rate is set, so work costs nothing.", "尚未设置时薪，因此成本为零。"],
});

const ACTIVITIES = ["full", "weak", "confirm", "rework", "review"] as const;

export default function Costs(props: SectionProps) {
  const { id } = props.project;
  const hours = useQuery({
    queryKey: ["hours", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/hours", inProject(id))),
  });
  return (
    <>
      <Panel title={t("hours")} about={t("hoursAbout")}>
        <Loaded of={hours}>{(report) => <Hours report={report} />}</Loaded>
      </Panel>
      <Rates {...props} />
    </>
  );
}

function Hours({ report }: { report: Api["Hours"] }) {
  const figures = ({ seconds, cost }: { seconds: number; cost: string }) => [
    duration(seconds),
    decimal(seconds / 3600, 2),
    money(cost, report.currency),
  ];
  const rows = report.rows.map((row) => (
    <Row
      key={`${row.username} ${row.activity}`}
      cells={[row.username, term(row.activity), ...figures(row)]}
    />
  ));
  return (
    <Rows head={[term("person"), t("activity"), t("time"), t("manHours"), t("cost")]} empty={t("noHours")}>
      {rows.length ? [...rows, <Row key="total" strong cells={[t("total"), "", ...figures(report)]} />] : []}
    </Rows>
  );
}

function Rates({ project }: SectionProps) {
  const path = "/api/projects/{project_id}/rates";
  const rates = useQuery({
    queryKey: ["rates", project.id],
    queryFn: () => answer(api.GET(path, inProject(project.id))),
  });
  const people = useMembers(project.id).data?.map(({ user }) => user) ?? [];
  const set = useChange((body: Api["RateRequest"]) =>
    answer(api.POST(path, { ...inProject(project.id), body })),
  );
  const remove = useChange((rate_id: number) =>
    answer(api.DELETE(`${path}/{rate_id}`, { params: { path: { project_id: project.id, rate_id } } })),
  );
  const perHour = t("perHour", { currency: project.currency });
  return (
    <Panel title={t("rates")} about={t("ratesAbout")}>
      <form
        onSubmit={withFields((field) =>
          set.mutate({
            per_hour: field("rate"),
            user_id: Number(field("user")) || null,
            activity: field("activity") as Api["ActivityEnum"],
          }),
        )}
      >
        <Group align="end">
          <NativeSelect
            name="user"
            label={term("person")}
            data={[
              { value: "", label: t("everybody") },
              ...people.map(({ id, username }) => ({ value: String(id), label: username })),
            ]}
          />
          <NativeSelect
            name="activity"
            label={t("activity")}
            data={[
              { value: "", label: t("everything") },
              ...ACTIVITIES.map((value) => ({ value, label: term(value) })),
            ]}
          />
          <TextInput
            name="rate"
            type="number"
            min={0}
            step={0.01}
            label={perHour}
            w={150}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={set.isPending}>
            {t("set")}
          </Button>
        </Group>
      </form>
      <Problem error={set.error ?? remove.error} />
      <Loaded of={rates}>
        {(rows) => (
          <Rows
            head={[term("person"), t("activity"), perHour, t("since"), term("actions")]}
            empty={t("noRates")}
          >
            {rows.map((rate) => (
              <Row
                key={rate.id}
                cells={[
                  rate.user_id
                    ? (people.find(({ id }) => id === rate.user_id)?.username ?? t("former"))
                    : t("everybody"),
                  rate.activity ? term(rate.activity) : t("everything"),
                  money(rate.per_hour, project.currency ?? "CNY"),
                  moment(rate.starts_at),
                  <Button
                    key="remove"
                    size="compact-sm"
                    variant="default"
                    onClick={() => window.confirm(t("reallyRemove")) && remove.mutate(rate.id)}
                  >
                    {t("remove")}
                  </Button>,
                ]}
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}
