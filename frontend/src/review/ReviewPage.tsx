import { Text } from "@mantine/core";
import { useState } from "react";
import { useSession } from "../accounts/session";
import type { Api } from "../api/client";
import { term } from "../i18n/terms";
import { useCheckedPhoto } from "../photo/checkPhoto";
import { EditorLayout, type LayoutProps } from "../work/EditorLayout";
import { EmptyQueueScreen, LoadingScreen } from "../work/StatusScreen";
import { Toast } from "../work/Toast";
import { formatAccuracy } from "./formatAccuracy";
import { t } from "./messages";
import { ReviewEditor } from "./ReviewEditor";
import { ReviewDraftStore } from "./reviewDraftStore";
import { useReviewClaim } from "./useReviewClaim";

export default function ReviewPage({
  projectId,
  queue,
}: {
  projectId: number;
  queue: Api["ReviewQueueName"];
}) {
  const user = useSession().data?.user as Api["User"];
  const [draftStore] = useState(() => new ReviewDraftStore(user));
  const claim = useReviewClaim(projectId, queue, draftStore);
  const [outcome, setOutcome] = useState<{ good: boolean; text: string } | null>(null);
  const item = claim.data?.item;
  const layout: LayoutProps = {
    projectId,
    title: term(queue === "sample" ? "review" : queue),
    photoKey: item?.photo.key,
    status: item && (
      <Text size="sm" c="dimmed" truncate>
        {!!item.chunk && <span className="wide-only">{t("chunk", { chunk: item.chunk })} · </span>}
        {item.chunk
          ? t("place", { number: item.done + 1, total: item.total })
          : t("left", { count: item.total })}
      </Text>
    ),
    alerts: outcome && (
      <Toast bad={!outcome.good} close={() => setOutcome(null)}>
        {outcome.text}
      </Toast>
    ),
  };
  const next = (result: Api["Check"] | null | Error) => {
    if (result instanceof Error) setOutcome({ good: false, text: result.message });
    else if (result?.state !== "passed" && result?.state !== "failed") setOutcome(null);
    else
      setOutcome({
        good: result.state === "passed",
        text: t(result.state, { ...result, accuracy: formatAccuracy(result) }),
      });
    void claim.refetch();
  };
  const reclaim = async (refusal: Error) => {
    const { data, error } = await claim.refetch();
    if (!error && data?.item?.id === item?.id) return true;
    setOutcome({ good: false, text: refusal.message });
    return false;
  };

  if (item && !claim.error)
    return (
      <ReviewItemLoader
        key={item.id}
        {...{ item, queue, layout, draftStore, reclaim, next }}
        refresh={claim.refetch}
      />
    );
  return (
    <EditorLayout {...layout}>
      {claim.data && !claim.error ? (
        <EmptyQueueScreen projectId={projectId} title={t("nothing")} held={claim.data.held_by_others} />
      ) : (
        <LoadingScreen of={claim} />
      )}
    </EditorLayout>
  );
}

function ReviewItemLoader({
  refresh,
  ...props
}: Omit<Parameters<typeof ReviewEditor>[0], "photo"> & { refresh(): unknown }) {
  const photo = useCheckedPhoto(props.item.photo, refresh);
  // Remount if a new blur hides some of the label's text. The reviewer's marks are restored from storage.
  if (photo.data)
    return <ReviewEditor key={JSON.stringify(props.item.labels)} {...props} photo={photo.data} />;
  return (
    <EditorLayout {...props.layout}>
      <LoadingScreen of={photo} />
    </EditorLayout>
  );
}
