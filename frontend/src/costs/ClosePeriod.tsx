import { Button, Text } from "@mantine/core";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { day, money, today } from "../language/formats";
import { Problem } from "../shell/feedback";
import type { Days } from "./queries";
import { t } from "./words";

export function described({ first_day, last_day, total }: Api["Period"], currency?: string) {
  return { first: day(first_day), last: day(last_day), total: money(total, currency) };
}

interface Props {
  project: Api["Project"];
  /** The days on show. A period ends on their last, but always begins with the first that is open. */
  shown: Required<Days>;
  closedUntil: string | undefined;
  onClosed(period: Api["Period"]): void;
}

export function ClosePeriod({ project, shown: { first_day, last_day }, closedUntil = "", onClosed }: Props) {
  const options = inProject(project.id);
  const close = useChange(
    async () => {
      const params = { ...options.params, query: { last_day } };
      const owed = await answer(api.GET("/api/projects/{project_id}/payroll", { params }));
      if (owed.unpriced) throw new Error(t("priceFirst"));
      const question = t("reallyClose", described(owed, project.currency));
      if (!window.confirm(owed.first_day < first_day ? `${t("beginsEarlier")} ${question}` : question))
        return;
      const body = { last_day, expected_total: owed.total };
      return answer(api.POST("/api/projects/{project_id}/periods", { ...options, body }));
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
      <Problem error={close.error} />
    </>
  );
}
