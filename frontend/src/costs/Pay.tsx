import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useRef } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { wasReplayed } from "../api/idempotency";
import { term } from "../i18n/terms";
import { useMembers } from "../projects/queries";
import type { SectionProps } from "../projects/section";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { t } from "./messages";
import { Payroll } from "./Payroll";
import { usePayroll } from "./queries";
import { Rates } from "./Rates";

export default function Pay({ project }: SectionProps) {
  const members = useMembers(project.id).data;
  const people = (usePayroll(project.id).data?.payees ?? []).map(({ id, username }) => ({
    value: String(id),
    label: members?.every(({ user }) => user.id !== id) ? t("formerMember", { username }) : username,
  }));
  return (
    <>
      <Rates {...{ project, people }} />
      <Payroll project={project} />
      <AdjustmentForm {...{ project, people }} />
    </>
  );
}

function AdjustmentForm({ project, people }: Parameters<typeof Rates>[0]) {
  const form = useRef<HTMLFormElement>(null);
  const add = useRefreshingMutation(
    async (body: Api["AdjustmentRequest"]) => {
      const request = api.POST("/api/projects/{project_id}/adjustments", {
        ...projectParams(project.id),
        body,
      });
      await unwrap(request);
      return wasReplayed((await request).response) ? "addedBefore" : "added";
    },
    () => form.current?.reset(),
  );
  const required = { required: true, withAsterisk: false };
  return (
    <Panel title={t("adjust")} description={t("adjustAbout")}>
      <form
        ref={form}
        onSubmit={onSubmitFields((field) =>
          add.mutate({
            user_id: Number(field("user")),
            amount: field("amount"),
            reason: field("reason"),
            day: field("day") || null,
          }),
        )}
      >
        <Group align="end">
          <NativeSelect name="user" label={term("person")} data={["", ...people]} {...required} />
          <TextInput name="amount" type="number" step={0.01} label={t("amount")} w={130} {...required} />
          <TextInput name="reason" label={t("reason")} flex="1 1 200px" maxLength={500} {...required} />
          <TextInput name="day" type="date" label={t("dayOptional")} />
          <Button type="submit" loading={add.isPending}>
            {t("add")}
          </Button>
        </Group>
      </form>
      <ErrorAlert error={add.error} />
      {add.data && <Text role="status">{t(add.data)}</Text>}
    </Panel>
  );
}
