import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";

const t = defineMessages({
  roleOf: ["Role of {{name}}", "{{name}} 的角色"],
  change: ["Change role", "更改角色"],
  losesLinks: ["Their invitations will stop working.", "其生成的邀请链接将失效。"],
});

type Role = Api["RoleEnum"];

export function roleOptions() {
  return (["annotator", "reviewer", "admin"] as const).map((value) => ({ value, label: term(value) }));
}

interface Props {
  projectId: number;
  user: Api["Person"];
  role: Role;
}

/** A member's role. A change needs confirming, so that an arrow key doesn't save one by accident. */
export function RoleSelect({ projectId, user, role: saved }: Props) {
  const [selected, setSelected] = useState<Role | null>(null);
  const change = useRefreshingMutation(
    (role: Role) =>
      unwrap(
        api.PUT("/api/projects/{project_id}/members/{user_id}", {
          params: { path: { project_id: projectId, user_id: user.id } },
          body: { role },
        }),
      ),
    () => setSelected(null),
  );
  return (
    <Stack gap={6}>
      <NativeSelect
        size="xs"
        w={140}
        aria-label={t("roleOf", { name: user.username })}
        data={roleOptions()}
        value={selected ?? saved}
        onChange={({ target }) => setSelected(target.value === saved ? null : (target.value as Role))}
      />
      {selected && selected !== saved && (
        <>
          {saved === "admin" && <Text size="xs">{t("losesLinks")}</Text>}
          <Group gap={6}>
            <Button size="compact-sm" loading={change.isPending} onClick={() => change.mutate(selected)}>
              {t("change")}
            </Button>
            <Button size="compact-sm" variant="default" onClick={() => setSelected(null)}>
              {term("cancel")}
            </Button>
          </Group>
          <ErrorAlert error={change.error} />
        </>
      )}
    </Stack>
  );
}
