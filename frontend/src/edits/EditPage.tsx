import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLocation, useSearchParams } from "wouter";
import { type Api, ApiError, api, projectParams, queryClient, unwrap } from "../api/client";
import { FullEditor } from "../editor/FullEditor";
import { term } from "../i18n/terms";
import { useCheckedPhoto } from "../photo/checkPhoto";
import { ErrorAlert } from "../shell/loading";
import { useObservable } from "../shell/observable";
import { WeakEditor } from "../weak/WeakEditor";
import { EditorLayout, type LayoutProps } from "../work/EditorLayout";
import { outboxOf } from "../work/outbox";
import { LoadingScreen, StatusScreen } from "../work/StatusScreen";
import { Toast } from "../work/Toast";
import { useActivity } from "../work/useActivity";
import { t } from "./messages";
import { SendBackButton } from "./SendBackButton";
import { UnsavedEdit } from "./unsavedEdits";

const TIMEOUT_MS = 60_000;
const NOT_REWORK = {
  round: 1,
  began_from: "nothing" as const,
  returned: null,
  faults: [],
  hints: [],
  sent_back: null,
};

interface Props {
  user: Api["User"];
  projectId: number;
  kind: Api["NewTaskKind"];
  /** The photo whose label a reviewer or an admin edits. Without it, the user's own last submit opens. */
  photoKey?: string;
}

/** The editor on a label that has been submitted. */
export default function EditPage({ user, projectId, kind, photoKey }: Props) {
  const [, navigate] = useLocation();
  const [search] = useSearchParams();
  const project = `/projects/${projectId}`;
  const leave = () =>
    window.history.state?.canGoBack
      ? window.history.back()
      : navigate(`${project}/${photoKey ? "lines" : `label/${kind}`}`, { replace: true });
  const open = useMutation({
    mutationFn: () =>
      unwrap(
        photoKey
          ? api.POST("/api/photos/{key}/edits", { params: { path: { key: photoKey } }, body: { kind } })
          : api.POST("/api/projects/{project_id}/reopen", { ...projectParams(projectId), body: { kind } }),
      ),
  });
  // While a submit is unsent, the server would open the one before it.
  const unsent = useObservable(outboxOf(user)).waiting().length > 0 && !photoKey;
  const { isIdle, mutate } = open;
  useEffect(() => void (isIdle && !unsent && mutate()), [isIdle, unsent, mutate]);

  const layout = { projectId, title: t(photoKey ? "title" : "lastTitle"), onBack: leave };
  const line = search.has("line") ? Number(search.get("line")) : undefined;
  if (open.data) return <OpenEdit {...{ user, layout, leave, line }} opened={open.data} />;
  const refusal = open.error instanceof ApiError && !open.error.retryable && open.error.message;
  return (
    <EditorLayout {...layout}>
      {refusal || isIdle ? (
        <StatusScreen>
          {refusal ? <ErrorAlert error={refusal} /> : unsent && <Text>{t("sending")}</Text>}
          <Button onClick={leave}>{t("leave")}</Button>
        </StatusScreen>
      ) : (
        <LoadingScreen of={{ error: open.error, refetch: mutate }} />
      )}
    </EditorLayout>
  );
}

interface OpenProps {
  user: Api["User"];
  opened: Api["Edit"];
  layout: LayoutProps;
  line: number | undefined;
  leave(): void;
}

function OpenEdit({ user, opened, layout, line, leave }: OpenProps) {
  const [draft] = useState(() => new UnsavedEdit(user, opened));
  const [subject] = useState({ edit: opened.id });
  const [notice, setNotice] = useState<"resumed" | "inReview" | "saveFirst" | null>(
    draft.resumed ? "resumed" : opened.state === "in_review" ? "inReview" : null,
  );
  const photo = useCheckedPhoto(opened.photo);
  useActivity(subject);
  const finish = () => {
    draft.discard();
    leave();
  };
  const save = useMutation({
    mutationFn: (overwrite: boolean) =>
      unwrap(
        api.POST("/api/edits/{edit_id}/save", {
          params: { path: { edit_id: draft.id } },
          body: { ...draft.currentLabels, overwrite },
          signal: AbortSignal.timeout(TIMEOUT_MS),
        }),
      ),
    onSuccess: () => {
      void queryClient.invalidateQueries({ refetchType: "none" });
      finish();
    },
    onError: (error) => error instanceof ApiError && error.body.code === "erased" && draft.discard(),
  });
  const cancel = () => (!draft.edited || window.confirm(t("discard"))) && finish();

  if (!photo.data)
    return (
      <EditorLayout {...layout}>
        <LoadingScreen of={photo} />
      </EditorLayout>
    );
  const alerts = (
    <>
      {notice && <Toast close={() => setNotice(null)}>{t(notice)}</Toast>}
      {save.error && (
        <Toast bad close={save.reset}>
          {t("notSaved", { cause: save.error.message })}{" "}
          {save.error instanceof ApiError && save.error.body.code === "changed" && (
            <Button size="compact-sm" color="red" onClick={() => save.mutate(true)}>
              {t("overwrite")}
            </Button>
          )}
        </Toast>
      )}
    </>
  );
  const buttons = (
    <>
      {opened.image !== null && opened.state === "accepted" && (
        <SendBackButton
          projectId={layout.projectId}
          of={{ images: [opened.image] }}
          kind={opened.kind}
          mayOpen={() => {
            if (draft.edited) setNotice("saveFirst");
            return !draft.edited;
          }}
          onSent={leave}
          flex="none"
        />
      )}
      <Button variant="default" size="xs" flex="none" className="wide-only" onClick={cancel}>
        {term("cancel")}
      </Button>
    </>
  );
  const Editor = opened.kind === "full" ? FullEditor : WeakEditor;
  return (
    <Editor
      {...{ subject, draft }}
      assignment={{ ...NOT_REWORK, photo: opened.photo }}
      photo={photo.data}
      firstLine={draft.resumed ? undefined : line}
      layout={{ ...layout, alerts, photoKey: opened.photo.key, onBack: cancel }}
      skip={{ button: buttons, shortcut: { keys: ["P"], label: term("cancel"), run: cancel } }}
      submitLabel={term("save")}
      submit={(labels) => {
        draft.update(labels);
        if (!save.isPending) save.mutate(false);
      }}
    />
  );
}
