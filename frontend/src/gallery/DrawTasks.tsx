import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { useProgress } from "../projects/queries";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { t } from "./words";

export function DrawTasks({ projectId }: { projectId: number }) {
  const progress = useProgress(projectId).data;
  const create = useChange((body: Api["NewTasksRequest"]) =>
    answer(api.POST("/api/projects/{project_id}/tasks", { ...inProject(projectId), body })),
  );
  if (!progress?.images) return null;
  const { untouched, untouched_for_weak, promotable, confirmable } = progress;
  return (
    <Panel title={t("choose")} about={t("chooseAbout")}>
      <form
        onSubmit={withFields((field) =>
          create.mutate({
            kind: field("what").replace("promote", "full") as Api["TaskKind"],
            count: Number(field("count")),
            promote: field("what") === "promote",
          }),
        )}
      >
        <Group align="end">
          <NativeSelect
            name="what"
            label={t("what")}
            data={[
              { value: "full", label: t("drawFull", { count: untouched }) },
              { value: "weak", label: t("drawWeak", { count: untouched_for_weak }) },
              { value: "confirm", label: t("drawConfirm", { count: confirmable }) },
              { value: "promote", label: t("drawPromote", { count: promotable }) },
            ]}
          />
          <TextInput
            name="count"
            type="number"
            label={t("howMany")}
            min={1}
            w={120}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={create.isPending}>
            {t("draw")}
          </Button>
          <Text role="status" size="sm" pb={8}>
            {create.data && t("created", create.data)}
          </Text>
        </Group>
      </form>
      <Problem error={create.error} />
    </Panel>
  );
}
