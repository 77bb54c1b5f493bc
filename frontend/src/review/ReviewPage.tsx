import { Text } from "@mantine/core";
import { useState } from "react";
import { useSession } from "../accounts/session";
import type { Api } from "../api/client";
import { term } from "../language/terms";
import { useCheckedPhoto } from "../photo/check";
import { NothingLeft, Pending } from "../work/Interlude";
import { Toast } from "../work/Toast";
import { type Frame, Workbench } from "../work/Workbench";
import { accuracy } from "./accuracy";
import { Inspection } from "./Inspection";
import { KeptMarks } from "./keptMarks";
import { useClaim } from "./useClaim";
import { t } from "./words";

export default function ReviewPage({
  projectId,
  queue,
}: {
  projectId: number;
  queue: Api["ReviewQueueName"];
}) {
  const user = useSession().data?.user as Api["User"];
  const [kept] = useState(() => new KeptMarks(user));
  const claim = useClaim(projectId, queue, kept);
  const [outcome, setOutcome] = useState<{ good: boolean; text: string } | null>(null);
  const item = claim.data?.item;
  const frame: Frame = {
    projectId,
    title: term(queue === "sample" ? "review" : queue),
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
        text: t(result.state, { ...result, accuracy: accuracy(result) }),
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
    return <Item key={item.id} {...{ item, queue, frame, kept, reclaim, next }} refresh={claim.refetch} />;
  return (
    <Workbench {...frame}>
      {claim.data && !claim.error ? (
        <NothingLeft projectId={projectId} title={t("nothing")} held={claim.data.held_by_others} />
      ) : (
        <Pending of={claim} />
      )}
    </Workbench>
  );
}

function Item({
  refresh,
  ...props
}: Omit<Parameters<typeof Inspection>[0], "photo"> & { refresh(): unknown }) {
  const photo = useCheckedPhoto(props.item.photo, refresh);
  // A new blur may withhold some of the label's text. The reviewer's marks come back from storage.
  if (photo.data) return <Inspection key={JSON.stringify(props.item.labels)} {...props} photo={photo.data} />;
  return (
    <Workbench {...props.frame}>
      <Pending of={photo} />
    </Workbench>
  );
}
