import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { moment, money } from "../language/formats";
import { term } from "../language/terms";
import { Loaded, Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel, Row, Rows } from "../shell/Panel";
import { ACTIVITIES, t } from "./words";

interface Props {
  project: Api["Project"];
  people: { value: string; label: string }[];
}

export function Rates({ project, people }: Props) {
  const path = "/api/projects/{project_id}/rates";
  const rates = useQuery({
    queryKey: ["rates", project.id],
    queryFn: () => answer(api.GET(path, inProject(project.id))),
  });
  const set = useChange((body: Api["NewRateRequest"]) =>
    answer(api.POST(path, { ...inProject(project.id), body })),
  );
  const remove = useChange((rate_id: number) =>
    answer(api.DELETE(`${path}/{rate_id}`, { params: { path: { project_id: project.id, rate_id } } })),
  );
  return (
    <Panel title={t("rates")} about={t("ratesAbout")}>
      <form
        onSubmit={withFields((field) =>
          set.mutate({
            amount: field("rate"),
            per: field("per") as Api["PerEnum"],
            user_id: Number(field("user")) || null,
            activity: field("activity") as Api["WorkActivity"],
            starts_on: field("starts_on") || null,
          }),
        )}
      >
        <Group align="end">
          <NativeSelect
            name="user"
            label={term("person")}
            data={[{ value: "", label: t("everybody") }, ...people]}
          />
          <NativeSelect
            name="activity"
            label={term("activity")}
            data={[
              { value: "", label: t("everything") },
              ...ACTIVITIES.map((value) => ({ value, label: term(value) })),
            ]}
          />
          <TextInput
            name="rate"
            type="number"
            min={0}
            step={0.0001}
            label={t("rateIn", project)}
            w={130}
            required
            withAsterisk={false}
          />
          <NativeSelect
            name="per"
            label={t("basis")}
            data={(["hour", "item"] as const).map((value) => ({ value, label: t(value) }))}
          />
          <TextInput name="starts_on" type="date" label={t("startsOn")} />
          <Button type="submit" loading={set.isPending}>
            {t("set")}
          </Button>
        </Group>
      </form>
      <Problem error={set.error ?? remove.error} />
      <Loaded of={rates}>
        {(rows) => (
          <Rows
            head={[term("person"), term("activity"), t("rate"), t("since"), term("actions")]}
            empty={t("noRates")}
          >
            {rows.map((rate) => (
              <Row
                key={rate.id}
                cells={[
                  rate.username ?? t("everybody"),
                  rate.activity ? term(rate.activity) : t("everything"),
                  `${money(rate.amount, rate.currency, 4)} ${t(rate.per)}`,
                  moment(rate.starts_at ?? rate.created_at, project.time_zone),
                  rate.deletable && (
                    <Button
                      key="remove"
                      size="compact-sm"
                      variant="default"
                      onClick={() => window.confirm(t("reallyRemove")) && remove.mutate(rate.id)}
                    >
                      {t("remove")}
                    </Button>
                  ),
                ]}
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}
