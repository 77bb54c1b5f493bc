import "../quality/quality.css";
import { Anchor, Badge, Button, Checkbox, Group, Stack, Text, Textarea } from "@mantine/core";
import { type PropsWithChildren, useState } from "react";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery, useRefreshingMutation } from "../api/hooks";
import type { Point } from "../geometry/points";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import { ContextCrop } from "../photo/ContextCrop";
import type { SectionProps } from "../projects/section";
import { Disputes } from "../quality/Disputes";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult, ShowMore } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { skipReason } from "../work/useSkip";
import { t } from "./messages";

/** All that annotators have to say to an admin: questions, disputes and skips. */
export default function Inbox({ project: { id: projectId } }: SectionProps) {
  const [all, setAll] = useState(false);
  const path = { project_id: projectId };
  const questions = usePagedQuery(["questions", projectId, all], (before) =>
    unwrap(
      api.GET("/api/projects/{project_id}/questions", {
        params: { path, query: { before, limit: 10, open: !all } },
      }),
    ),
  );
  const skips = usePagedQuery(["skips", projectId], (before) =>
    unwrap(api.GET("/api/projects/{project_id}/skips", { params: { path, query: { before, limit: 10 } } })),
  );
  return (
    <>
      <Panel
        title={t("questions")}
        description={t("questionsAbout")}
        aside={<Checkbox label={t("answeredToo")} checked={all} onChange={() => setAll(!all)} />}
      >
        <QueryResult of={questions}>
          {(rows) =>
            rows.length ? (
              rows.map((one) => (
                <Item key={one.id} projectId={projectId} of={one}>
                  <Text>{one.text}</Text>
                  {one.answer ? (
                    <Text c="dimmed">{`${one.answered_by}: ${one.answer}`}</Text>
                  ) : (
                    <AnswerForm id={one.id} />
                  )}
                </Item>
              ))
            ) : (
              <Text c="dimmed">{t("noQuestions")}</Text>
            )
          }
        </QueryResult>
        <ShowMore of={questions} />
      </Panel>
      <Disputes projectId={projectId} />
      <Panel title={t("skips")}>
        <QueryResult of={skips}>
          {(rows) =>
            rows.length ? (
              rows.map((one) => (
                <Item key={one.id} projectId={projectId} of={one}>
                  <Text>{skipReason(one.reason)}</Text>
                </Item>
              ))
            ) : (
              <Text c="dimmed">{t("noSkips")}</Text>
            )
          }
        </QueryResult>
        <ShowMore of={skips} />
      </Panel>
    </>
  );
}

function Item({
  projectId,
  of,
  children,
}: PropsWithChildren<{ projectId: number; of: Api["Question"] | Api["SkippedTask"] }>) {
  const points = "points" in of && (of.points as Point[] | null);
  return (
    <article className="fault-card">
      <div className="fault-picture">
        {points ? (
          <ContextCrop photo={of.photo} points={points} />
        ) : (
          <img src={of.photo.url.replace("/file?", "/thumbnail?")} alt="" />
        )}
      </div>
      <Stack gap={4} miw={0} style={{ overflowWrap: "anywhere", whiteSpace: "pre-wrap" }}>
        <Group gap="xs" fz="sm">
          <b>{of.username}</b>
          <Text inherit c="dimmed">
            {term(of.kind)} · {formatDateTime(of.at)}
          </Text>
          {of.purpose !== "regular" && (
            <Badge variant="light" color="yellow">
              {term(of.purpose)}
            </Badge>
          )}
          <Anchor
            component={Link}
            href={`/projects/${projectId}/photos?photo=${of.image}`}
            inherit
            underline="always"
          >
            {t("openPhoto")}
          </Anchor>
        </Group>
        {children}
      </Stack>
    </article>
  );
}

function AnswerForm({ id }: { id: number }) {
  const answer = useRefreshingMutation((body: Api["NewAnswerRequest"]) =>
    unwrap(api.POST("/api/questions/{question_id}/answer", { params: { path: { question_id: id } }, body })),
  );
  return (
    <form
      onSubmit={onSubmitFields((field) =>
        answer.mutate({ text: field("text"), to_guidelines: !!field("keep") }),
      )}
    >
      <Textarea
        name="text"
        aria-label={t("answer")}
        placeholder={t("answer")}
        rows={2}
        maxLength={2000}
        required
      />
      <Group mt="xs">
        <Button type="submit" size="xs" loading={answer.isPending}>
          {t("send")}
        </Button>
        <Checkbox name="keep" label={t("toGuidelines")} />
      </Group>
      <ErrorAlert error={answer.error} />
    </form>
  );
}
