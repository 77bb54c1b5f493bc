import {
  ActionIcon,
  Button,
  Checkbox,
  Group,
  Menu,
  Modal,
  NativeSelect,
  Text,
  TextInput,
} from "@mantine/core";
import { useSet } from "@mantine/hooks";
import { IconDots, IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount, formatDate, formatDecimal } from "../i18n/formats";
import { term } from "../i18n/terms";
import { CopyableSecret } from "../shell/CopyableSecret";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { PauseButton } from "./PauseButton";
import { t } from "./peopleMessages";
import { useMembers } from "./queries";
import { RoleSelect } from "./RoleSelect";
import type { SectionProps } from "./section";

type Member = Api["Member"];

const MEMBER = "/api/projects/{project_id}/members/{user_id}";
const ORDERS: Record<"byName" | "byItems" | "byIdle", (a: Member, b: Member) => number> = {
  byName: () => 0,
  byItems: (a, b) => b.recent_items - a.recent_items,
  byIdle: (a, b) => (a.last_active ?? "").localeCompare(b.last_active ?? ""),
};

function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().trim();
}

export function Members({ project, user: me }: SectionProps) {
  const members = useMembers(project.id);
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<keyof typeof ORDERS>("byName");
  const ticked = useSet<number>();
  const shown = (members.data ?? [])
    .filter(({ user, role }) => folded(`${user.username} ${term(role)}`).includes(folded(search)))
    .toSorted(ORDERS[order]);
  const selectable = shown.filter(({ role }) => role !== "admin").map(({ user }) => user.id);
  const selected = selectable.filter((id) => ticked.has(id));

  const of = (user_id: number) => ({ params: { path: { project_id: project.id, user_id } } });
  const change = useRefreshingMutation((act: () => Promise<unknown>) => act());
  const forEach = (ids: number[], act: (id: number) => Promise<unknown>) =>
    change.mutate(async () => {
      for (const id of ids) {
        await act(id);
        ticked.delete(id);
      }
    });
  const remove = (ids: number[], name: string) =>
    window.confirm(t("confirmRemove", { name })) && forEach(ids, (id) => unwrap(api.DELETE(MEMBER, of(id))));
  const allow = ({ user, may_contribute }: Member) =>
    change.mutate(() =>
      unwrap(
        may_contribute
          ? api.DELETE(`${MEMBER}/contributor`, of(user.id))
          : api.PUT(`${MEMBER}/contributor`, of(user.id)),
      ),
    );
  const toggleSiteAdmin = ({ user, site_admin }: Member) => {
    const [path, params] = ["/api/site-admins/{user_id}", { path: { user_id: user.id } }] as const;
    if (site_admin) change.mutate(() => unwrap(api.DELETE(path, { params })));
    else if (window.confirm(t("confirmPromote", { name: user.username })))
      change.mutate(() => unwrap(api.PUT(path, { params })));
  };
  const reset = useRefreshingMutation(({ id }: Api["Person"]) =>
    unwrap(api.POST(`${MEMBER}/reset-link`, of(id))),
  );
  const failed = [change, reset].find((one) => one.isError);

  const cells = (member: Member) => {
    const { user, role, site_admin, paused, may_contribute, last_active, recent_items, recent_seconds } =
      member;
    const name = user.username;
    return [
      role !== "admin" && (
        <Checkbox
          key="tick"
          aria-label={t("select", { name })}
          checked={ticked.has(user.id)}
          onChange={() => ticked.delete(user.id) || ticked.add(user.id)}
        />
      ),
      <Text key="name" inherit maw={220} truncate title={name}>
        {name}
      </Text>,
      site_admin ? (
        t("siteAdmin")
      ) : user.id === me.id ? (
        term(role)
      ) : (
        <RoleSelect key="role" projectId={project.id} user={user} role={role} />
      ),
      <span key="items">
        {formatCount(recent_items)}
        {recent_items > 0 && recent_seconds >= 60 && (
          <Text size="xs" c="dimmed">
            {t("pace", { pace: formatDecimal((3600 * recent_items) / recent_seconds) })}
          </Text>
        )}
      </span>,
      last_active ? formatDate(last_active) : "–",
      role !== "admin" && (
        <Checkbox
          key="contributes"
          aria-label={`${t("contributes")}: ${name}`}
          checked={may_contribute}
          onChange={() => allow(member)}
        />
      ),
      role !== "admin" && (
        <PauseButton key="pause" projectId={project.id} userId={user.id} {...{ name, paused }} />
      ),
      user.id !== me.id && (
        <Menu key="more" position="bottom-end">
          <Menu.Target>
            <ActionIcon variant="default" aria-label={t("more", { name })}>
              <IconDots size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => reset.mutate(user)}>{t("reset")}</Menu.Item>
            {me.site_admin && (
              <Menu.Item onClick={() => toggleSiteAdmin(member)}>
                {t(site_admin ? "demote" : "promote")}
              </Menu.Item>
            )}
            {!site_admin && <Menu.Item onClick={() => remove([user.id], name)}>{t("remove")}</Menu.Item>}
          </Menu.Dropdown>
        </Menu>
      ),
    ];
  };
  const bulk = (label: string, run: () => unknown) => (
    <Button size="compact-sm" variant="default" disabled={!selected.length || change.isPending} onClick={run}>
      {label}
    </Button>
  );
  const all = selected.length > 0 && selected.length === selectable.length;
  const head = [
    <Checkbox
      key="all"
      aria-label={t("selectAll")}
      checked={all}
      onChange={() => {
        for (const id of selectable) ticked[all ? "delete" : "add"](id);
      }}
    />,
    ...[term("person"), t("role"), t("items"), t("lastActive"), t("contributes"), t("work"), term("actions")],
  ];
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
      <Group gap="xs">
        <TextInput
          type="search"
          flex="1 1 200px"
          aria-label={t("search")}
          placeholder={t("search")}
          leftSection={<IconSearch size={16} />}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <NativeSelect
          aria-label={t("sort")}
          data={(Object.keys(ORDERS) as (typeof order)[]).map((value) => ({ value, label: t(value) }))}
          value={order}
          onChange={({ target }) => setOrder(target.value as typeof order)}
        />
        <Text size="sm" role="status">
          {t("selected", { count: selected.length })}
        </Text>
        {bulk(t("pauseAll"), () => forEach(selected, (id) => unwrap(api.PUT(`${MEMBER}/pause`, of(id)))))}
        {bulk(t("resumeAll"), () => forEach(selected, (id) => unwrap(api.DELETE(`${MEMBER}/pause`, of(id)))))}
        {bulk(t("removeAll"), () => remove(selected, t("people", { count: selected.length })))}
      </Group>
      <QueryResult of={members}>
        {() => (
          <DataTable head={head} empty={t(search ? "noMatch" : "noMembers")}>
            {shown.map((member) => (
              <DataRow key={member.user.id} cells={cells(member)} />
            ))}
          </DataTable>
        )}
      </QueryResult>
    </Panel>
  );
}
