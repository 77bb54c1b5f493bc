import { Alert, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api, inProject } from "../api/client";
import { term } from "../language/terms";
import { usePhoto } from "../photo/photo";
import { NothingLeft, Pending } from "../work/Interlude";
import { type Frame, Workbench } from "../work/Workbench";
import { accuracy } from "./accuracy";
import { Inspection } from "./Inspection";
import { t } from "./words";

export default function ReviewPage({
  projectId,
  queue,
}: {
  projectId: number;
  queue: Api["ReviewQueueName"];
}) {
  const claim = useQuery({
    queryKey: ["review", projectId, queue],
    queryFn: () =>
      answer(api.POST("/api/projects/{project_id}/review", { ...inProject(projectId), body: { queue } })),
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    refetchInterval: (query) => (query.state.data?.item ? false : 10_000),
  });
  const [outcome, setOutcome] = useState<{ good: boolean; text: string } | null>(null);
  const item = claim.data?.item;
  const frame: Frame = {
    projectId,
    title: term(queue === "sample" ? "review" : queue),
    status: item && (
      <Text size="sm" c="dimmed" truncate>
        {item.chunk
          ? t("place", { chunk: item.chunk, number: item.done + 1, total: item.total })
          : t("left", { count: item.total })}
      </Text>
    ),
    alerts: outcome && (
      <Alert
        color={outcome.good ? "jade" : "red"}
        bg={outcome.good ? "jade.0" : "var(--wrong-paper)"}
        p="sm"
        withCloseButton
        closeButtonLabel={term("close")}
        onClose={() => setOutcome(null)}
      >
        {outcome.text}
      </Alert>
    ),
  };
  const next = (result: Api["Check"] | null | Error) => {
    if (result instanceof Error) setOutcome({ good: false, text: result.message });
    else if (!result || result.state === "open") setOutcome(null);
    else
      setOutcome({
        good: result.state === "passed",
        text: t(result.state, { ...result, accuracy: accuracy(result) }),
      });
    return claim.refetch();
  };

  if (item && !claim.error) return <Item key={item.id} {...{ item, queue, frame, next }} />;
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

function Item(props: Omit<Parameters<typeof Inspection>[0], "photo">) {
  const photo = usePhoto(props.item.photo);
  if (photo.data) return <Inspection {...props} photo={photo.data} />;
  return (
    <Workbench {...props.frame}>
      <Pending of={photo} />
    </Workbench>
  );
}
