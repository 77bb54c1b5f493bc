import { Badge, Button, Group } from "@mantine/core";
import { type Api, answer, api } from "../api/client";
import { useChange } from "../api/hooks";
import { pauseName } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";

const t = words({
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
  const toggle = useChange(() => {
    const path = "/api/projects/{project_id}/members/{user_id}/pause";
    const params = { path: { project_id: projectId, user_id: userId } };
    return answer(paused ? api.DELETE(path, { params }) : api.PUT(path, { params }));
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
      <Problem error={toggle.error} />
    </Group>
  );
}
