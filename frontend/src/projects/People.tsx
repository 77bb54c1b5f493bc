import { Button, Group, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import { CopyableSecret } from "../shell/CopyableSecret";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { Members } from "./Members";
import { t } from "./peopleMessages";
import { roleOptions } from "./RoleSelect";
import type { SectionProps } from "./section";

export default function People(props: SectionProps) {
  return (
    <>
      <SimpleGrid cols={{ base: 1, lg: 2 }}>
        <Invitations {...props} />
        <NewMember {...props} />
      </SimpleGrid>
      <Members {...props} />
    </>
  );
}

function Invitations({ project }: SectionProps) {
  const path = "/api/projects/{project_id}/invitations";
  const invitations = useQuery({
    queryKey: ["invitations", project.id],
    queryFn: () => unwrap(api.GET(path, projectParams(project.id))),
  });
  const invite = useRefreshingMutation((body: Api["InviteRequest"]) =>
    unwrap(api.POST(path, { ...projectParams(project.id), body })),
  );
  const revoke = useRefreshingMutation(
    (invitation_id: number) =>
      unwrap(
        api.DELETE(`${path}/{invitation_id}`, {
          params: { path: { project_id: project.id, invitation_id } },
        }),
      ),
    invite.reset,
  );
  return (
    <Panel title={t("invite")} description={t("inviteAbout")}>
      <form
        onSubmit={onSubmitFields((field) =>
          invite.mutate({ role: field("role") as Api["RoleEnum"], uses: Number(field("uses")) }),
        )}
      >
        <Group align="end">
          <NativeSelect name="role" label={t("role")} data={roleOptions()} />
          <TextInput
            name="uses"
            type="number"
            label={t("uses")}
            defaultValue={1}
            min={1}
            max={1000}
            w={150}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={invite.isPending}>
            {t("createLink")}
          </Button>
        </Group>
      </form>
      <ErrorAlert error={invite.error ?? revoke.error} />
      {invite.data && <CopyableSecret value={invite.data.link} note={t("linkOnce")} />}
      {!!invitations.data?.length && (
        <DataTable head={[t("role"), t("usesLeft"), t("expires"), term("actions")]}>
          {invitations.data.map((invitation) => (
            <DataRow
              key={invitation.id}
              cells={[
                term(invitation.role),
                invitation.uses_left,
                formatDateTime(invitation.expires_at),
                <Button
                  key="revoke"
                  size="compact-sm"
                  variant="default"
                  onClick={() => revoke.mutate(invitation.id)}
                >
                  {t("revoke")}
                </Button>,
              ]}
            />
          ))}
        </DataTable>
      )}
    </Panel>
  );
}

function NewMember({ project }: SectionProps) {
  const add = useRefreshingMutation((body: Api["NewMemberRequest"]) =>
    unwrap(api.POST("/api/projects/{project_id}/members", { ...projectParams(project.id), body })),
  );
  return (
    <Panel title={t("add")}>
      <form
        onSubmit={onSubmitFields((field) =>
          add.mutate({ username: field("username"), role: field("role") as Api["RoleEnum"] }),
        )}
      >
        <Group align="end">
          <TextInput name="username" label={t("username")} autoComplete="off" required withAsterisk={false} />
          <NativeSelect name="role" label={t("theirRole")} data={roleOptions()} />
          <Button type="submit" variant="light" loading={add.isPending}>
            {t("addNow")}
          </Button>
        </Group>
      </form>
      <ErrorAlert error={add.error} />
    </Panel>
  );
}
