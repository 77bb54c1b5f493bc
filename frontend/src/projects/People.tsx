import { Button, Checkbox, Group, Modal, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { CopyableSecret } from "../shell/CopyableSecret";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { PauseButton } from "./PauseButton";
import { useMembers } from "./queries";
import { RoleSelect, roleOptions } from "./RoleSelect";
import type { SectionProps } from "./section";

const t = defineMessages({
  invite: ["Invite by link", "通过链接邀请"],
  inviteAbout: [
    "Annotators label. Reviewers also check other people's chunks. Admins run the project.",
    "标注员负责标注；审核员还可抽检他人的批次；管理员管理整个项目。",
  ],
  role: ["Role", "角色"],
  siteAdmin: ["Site admin", "站点管理员"],
  notDone: ["That did not work", "操作未成功"],
  uses: ["How many people", "人数"],
  createLink: ["Create link", "生成链接"],
  linkOnce: [
    "Copy it now: it is not shown again. It works for seven days.",
    "请立即复制，之后不再显示。链接七天内有效。",
  ],
  usesLeft: ["Uses left", "剩余次数"],
  expires: ["Expires", "到期时间"],
  revoke: ["Revoke", "作废"],
  members: ["Members", "成员"],
  noMembers: ["Nobody has joined yet.", "还没有成员加入。"],
  joined: ["Joined", "加入时间"],
  contributes: ["May add photos", "可添加照片"],
  work: ["Task assignment", "任务分配"],
  reset: ["Reset password", "重置密码"],
  resetOnce: [
    "Give this link only to {{name}}. It lets them choose a new password, once, within a day.",
    "请仅将此链接交给 {{name}}。对方可在一天内用它设置一次新密码。",
  ],
  remove: ["Remove", "移除"],
  confirmRemove: [
    "Remove {{name}} from the project? Their labels and hours are kept, and their invitation links stop working. Revoke any other link that they could use to create a new account.",
    "将 {{name}} 移出项目？其标注和工时会保留，其生成的邀请链接将失效。请同时作废其可能用来注册新账号的其他链接。",
  ],
});

export default function People(props: SectionProps) {
  return (
    <>
      <Invitations {...props} />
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

function Members({ project, user: me }: SectionProps) {
  const members = useMembers(project.id);
  const remove = useRefreshingMutation((user_id: number) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/members/{user_id}", {
        params: { path: { project_id: project.id, user_id } },
      }),
    ),
  );
  const allow = useRefreshingMutation(({ user_id, allowed }: { user_id: number; allowed: boolean }) => {
    const path = "/api/projects/{project_id}/members/{user_id}/contributor";
    const params = { path: { project_id: project.id, user_id } };
    return unwrap(allowed ? api.PUT(path, { params }) : api.DELETE(path, { params }));
  });
  const reset = useRefreshingMutation(({ id: user_id }: Api["Person"]) =>
    unwrap(
      api.POST("/api/projects/{project_id}/members/{user_id}/reset-link", {
        params: { path: { project_id: project.id, user_id } },
      }),
    ),
  );
  const failed = [remove, allow, reset].find((change) => change.isError);
  return (
    <Panel title={t("members")}>
      {/* A dialog, because in a long list the top of the panel is off the screen. */}
      <Modal
        opened={!!(reset.data || failed)}
        onClose={() => (failed ?? reset).reset()}
        title={t(failed ? "notDone" : "reset")}
        size="lg"
        closeOnClickOutside={false}
      >
        <ErrorAlert error={failed?.error} />
        {reset.data && (
          <CopyableSecret value={reset.data.link} note={t("resetOnce", { name: reset.variables.username })} />
        )}
      </Modal>
      <QueryResult of={members}>
        {(rows) => (
          <DataTable
            head={[term("person"), t("role"), t("joined"), t("contributes"), t("work"), term("actions")]}
            empty={t("noMembers")}
          >
            {rows.map(({ user, role, site_admin, paused, may_contribute, joined_at }) => (
              <DataRow
                key={user.id}
                cells={[
                  user.username,
                  site_admin ? (
                    t("siteAdmin")
                  ) : user.id === me.id ? (
                    term(role)
                  ) : (
                    <RoleSelect key="role" projectId={project.id} user={user} role={role} />
                  ),
                  formatDateTime(joined_at),
                  role !== "admin" && (
                    <Checkbox
                      key="contributes"
                      aria-label={`${t("contributes")}: ${user.username}`}
                      checked={may_contribute}
                      onChange={() => allow.mutate({ user_id: user.id, allowed: !may_contribute })}
                    />
                  ),
                  role !== "admin" && (
                    <PauseButton
                      key="pause"
                      projectId={project.id}
                      userId={user.id}
                      name={user.username}
                      paused={paused}
                    />
                  ),
                  user.id !== me.id && (
                    <Group key="actions" gap="xs">
                      <Button size="compact-sm" variant="default" onClick={() => reset.mutate(user)}>
                        {t("reset")}
                      </Button>
                      {!site_admin && (
                        <Button
                          size="compact-sm"
                          variant="default"
                          onClick={() =>
                            window.confirm(t("confirmRemove", { name: user.username })) &&
                            remove.mutate(user.id)
                          }
                        >
                          {t("remove")}
                        </Button>
                      )}
                    </Group>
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
