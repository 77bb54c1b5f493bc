import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { useProgress } from "../projects/queries";
import { CountForm } from "../shell/CountForm";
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
      <CountForm
        label={t("what")}
        choices={[
          { value: "full", label: t("sampleFull", { count: untouched }) },
          { value: "weak", label: t("sampleWeak", { count: untouched_for_weak }) },
          { value: "confirm", label: t("sampleConfirm", { count: confirmable }) },
          { value: "promote", label: t("samplePromote", { count: promotable }) },
        ]}
        submitLabel={t("draw")}
        pending={create.isPending}
        result={create.data && t("created", create.data)}
        onSubmit={(what, count) =>
          create.mutate({ kind: what === "promote" ? "full" : what, count, promote: what === "promote" })
        }
      />
      <ErrorAlert error={create.error} />
    </Panel>
  );
}
