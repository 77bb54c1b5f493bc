import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { useProgress } from "../projects/queries";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { t } from "./messages";

export function CreateTasksForm({ projectId }: { projectId: number }) {
  const progress = useProgress(projectId).data;
  const create = useRefreshingMutation((body: Api["NewTasksRequest"]) =>
    unwrap(api.POST("/api/projects/{project_id}/tasks", { ...projectParams(projectId), body })),
  );
  if (!progress?.images) return null;
  const { untouched, untouched_for_weak, promotable, confirmable } = progress;
  return (
    <Panel title={t("choose")} description={t("chooseAbout")}>
      <form
        onSubmit={onSubmitFields((field) =>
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
              { value: "full", label: t("sampleFull", { count: untouched }) },
              { value: "weak", label: t("sampleWeak", { count: untouched_for_weak }) },
              { value: "confirm", label: t("sampleConfirm", { count: confirmable }) },
              { value: "promote", label: t("samplePromote", { count: promotable }) },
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
      <ErrorAlert error={create.error} />
    </Panel>
  );
}
