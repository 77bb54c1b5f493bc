import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime, formatMoney } from "../i18n/formats";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { ACTIVITIES, t } from "./messages";

interface Props {
  project: Api["Project"];
  people: { value: string; label: string }[];
}

export function Rates({ project, people }: Props) {
  const path = "/api/projects/{project_id}/rates";
  const rates = useQuery({
    queryKey: ["rates", project.id],
    queryFn: () => unwrap(api.GET(path, projectParams(project.id))),
  });
  const set = useRefreshingMutation((body: Api["NewRateRequest"]) =>
    unwrap(api.POST(path, { ...projectParams(project.id), body })),
  );
  const remove = useRefreshingMutation((rate_id: number) =>
    unwrap(api.DELETE(`${path}/{rate_id}`, { params: { path: { project_id: project.id, rate_id } } })),
  );
  return (
    <Panel title={t("rates")} description={t("ratesAbout")}>
      <form
        onSubmit={onSubmitFields((field) =>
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
      <ErrorAlert error={set.error ?? remove.error} />
      <QueryResult of={rates}>
        {(rows) => (
          <DataTable
            head={[term("person"), term("activity"), t("rate"), t("since"), term("actions")]}
            empty={t("noRates")}
          >
            {rows.map((rate) => (
              <DataRow
                key={rate.id}
                cells={[
                  rate.username ?? t("everybody"),
                  rate.activity ? term(rate.activity) : t("everything"),
                  `${formatMoney(rate.amount, rate.currency, 4)} ${t(rate.per)}`,
                  formatDateTime(rate.starts_at ?? rate.created_at, project.time_zone),
                  rate.deletable && (
                    <Button
                      key="remove"
                      size="compact-sm"
                      variant="default"
                      onClick={() => window.confirm(t("confirmRemove")) && remove.mutate(rate.id)}
                    >
                      {t("remove")}
                    </Button>
                  ),
                ]}
              />
            ))}
          </DataTable>
        )}
      </QueryResult>
    </Panel>
  );
}
