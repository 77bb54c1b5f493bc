import { Button, Text } from "@mantine/core";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDate, formatMoney, today } from "../i18n/formats";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";
import type { DateRange } from "./queries";

export function formatPeriod({ first_day, last_day, total }: Api["Period"], currency?: string) {
  return { first: formatDate(first_day), last: formatDate(last_day), total: formatMoney(total, currency) };
}

interface Props {
  project: Api["Project"];
  /** The displayed dates. A period ends on the last of them, but always begins on the first day not yet closed. */
  shown: Required<DateRange>;
  closedUntil: string | undefined;
  onClosed(period: Api["Period"]): void;
}

export function ClosePeriod({ project, shown: { first_day, last_day }, closedUntil = "", onClosed }: Props) {
  const options = projectParams(project.id);
  const close = useRefreshingMutation(
    async () => {
      const params = { ...options.params, query: { last_day } };
      const owed = await unwrap(api.GET("/api/projects/{project_id}/payroll", { params }));
      if (owed.unpriced) throw new Error(t("priceFirst"));
      const question = t("confirmClose", formatPeriod(owed, project.currency));
      if (!window.confirm(owed.first_day < first_day ? `${t("beginsEarlier")} ${question}` : question))
        return;
      const body = { last_day, expected_total: owed.total };
      return unwrap(api.POST("/api/projects/{project_id}/periods", { ...options, body }));
    },
    (period) => period && onClosed(period),
  );
  if (last_day <= closedUntil) return <Text size="sm">{t("isClosed")}</Text>;
  const isOver = last_day < today(project.time_zone);
  return (
    <>
      <Button disabled={!isOver} loading={close.isPending} onClick={() => close.mutate()}>
        {t("closePeriod")}
      </Button>
      {!isOver && (
        <Text size="sm" c="dimmed">
          {t("closeHint")}
        </Text>
      )}
      <ErrorAlert error={close.error} />
    </>
  );
}
