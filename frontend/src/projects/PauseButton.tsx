import { Badge, Button, Group } from "@mantine/core";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { pauseName } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";

const t = defineMessages({
  pause: ["Pause", "暂停"],
  resume: ["Resume", "恢复"],
});

interface Props {
  projectId: number;
  userId: number;
  name: string;
  paused: Api["Member"]["paused"];
}

export function PauseButton({ projectId, userId, name, paused }: Props) {
  const toggle = useRefreshingMutation(() => {
    const path = "/api/projects/{project_id}/members/{user_id}/pause";
    const params = { path: { project_id: projectId, user_id: userId } };
    return unwrap(paused ? api.DELETE(path, { params }) : api.PUT(path, { params }));
  });
  const action = t(paused ? "resume" : "pause");
  return (
    <Group gap="xs">
      <Button
        size="compact-sm"
        variant="default"
        aria-label={`${action} ${name}`}
        onClick={() => toggle.mutate()}
      >
        {action}
      </Button>
      {paused && (
        <Badge variant="light" color="red">
          {pauseName(paused)}
        </Badge>
      )}
      <ErrorAlert error={toggle.error} />
    </Group>
  );
}
