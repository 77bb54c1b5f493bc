import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import { useChange } from "../api/hooks";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";

const t = words({
  roleOf: ["Role of {{name}}", "{{name}} 的角色"],
  change: ["Change role", "更改角色"],
  losesLinks: ["Their invitations will stop working.", "其生成的邀请链接将失效。"],
});

type Role = Api["RoleEnum"];

export function roles() {
  return (["annotator", "reviewer", "admin"] as const).map((value) => ({ value, label: term(value) }));
}

interface Props {
  projectId: number;
  user: Api["Person"];
  role: Role;
}

/** A key that moves the selection changes nothing until the choice is confirmed. */
export function RoleSelect({ projectId, user, role: saved }: Props) {
  const [chosen, choose] = useState<Role | null>(null);
  const change = useChange(
    (role: Role) =>
      answer(
        api.PUT("/api/projects/{project_id}/members/{user_id}", {
          params: { path: { project_id: projectId, user_id: user.id } },
          body: { role },
        }),
      ),
    () => choose(null),
  );
  return (
    <Stack gap={6}>
      <NativeSelect
        size="xs"
        w={140}
        aria-label={t("roleOf", { name: user.username })}
        data={roles()}
        value={chosen ?? saved}
        onChange={({ target }) => choose(target.value === saved ? null : (target.value as Role))}
      />
      {chosen && chosen !== saved && (
        <>
          {saved === "admin" && <Text size="xs">{t("losesLinks")}</Text>}
          <Group gap={6}>
            <Button size="compact-sm" loading={change.isPending} onClick={() => change.mutate(chosen)}>
              {t("change")}
            </Button>
            <Button size="compact-sm" variant="default" onClick={() => choose(null)}>
              {term("cancel")}
            </Button>
          </Group>
          <Problem error={change.error} />
        </>
      )}
    </Stack>
  );
}
