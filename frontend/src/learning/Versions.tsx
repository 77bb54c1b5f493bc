import { Badge, Button, Group, Modal, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type Api, answer, api } from "../api/client";
import { useChange } from "../api/hooks";
import { decimal, moment } from "../language/formats";
import { Loaded, Problem } from "../shell/feedback";
import { Figure, Panel } from "../shell/Panel";
import { Mistakes } from "./Mistakes";
import { nameOf, useVersions } from "./useVersions";
import { t } from "./words";

export function Versions({ projectId }: { projectId: number }) {
  const { versions, active } = useVersions(projectId);
  const activate = useChange((number: number) =>
    answer(
      api.POST("/api/projects/{project_id}/models/{number}/activate", {
        params: { path: { project_id: projectId, number } },
      }),
    ),
  );
  const [inspected, inspect] = useState<number | null>(null);

  const card = (number: number, network: string, details?: ReactNode) => (
    <Paper key={number} component="article" aria-label={nameOf(number)} bg="var(--paper)" p="md">
      <Stack gap="sm">
        <Group gap="xs">
          <Title order={3} size="h5">
            {nameOf(number)}
          </Title>
          <Text size="sm" c="dimmed">
            {network}
          </Text>
          {number === active && <Badge>{t("active")}</Badge>}
          <Button ml="auto" size="compact-sm" variant="default" onClick={() => inspect(number)}>
            {t("mistakes")}
          </Button>
          {number > 0 && (
            <Button
              component="a"
              href={`/api/projects/${projectId}/models/${number}/download`}
              size="compact-sm"
              variant="default"
            >
              {t("download")}
            </Button>
          )}
          {number !== active && (
            <Button
              size="compact-sm"
              variant="light"
              disabled={activate.isPending}
              onClick={() => activate.mutate(number)}
            >
              {t(number < active ? "rollBack" : "activate")}
            </Button>
          )}
        </Group>
        {details}
      </Stack>
    </Paper>
  );
  return (
    <Panel title={t("versions")} about={t("versionsAbout")}>
      <Problem error={activate.error} />
      <Loaded of={versions}>
        {(rows) => [
          ...rows.map((version) =>
            card(version.number, `${version.network} ${version.preset}`, <Details version={version} />),
          ),
          card(0, "ppocr"),
        ]}
      </Loaded>
      <Modal
        opened={inspected !== null}
        onClose={() => inspect(null)}
        title={t("mistakesOf", { name: nameOf(inspected ?? 0) })}
        size={1200}
      >
        {inspected !== null && <Mistakes projectId={projectId} number={inspected} />}
      </Modal>
    </Panel>
  );
}

function Details({ version }: { version: Api["ModelVersion"] }) {
  const { val_scores: val, test_scores: test, match_recall, match_precision, added_characters } = version;
  return (
    <>
      {version.weights_of !== null && (
        <Group gap="xs" fz="sm" wrap="nowrap" align="baseline">
          <Badge variant="light" color="gray" flex="none">
            {t("noGain")}
          </Badge>
          {t(version.weights_of ? "weightsOf" : "pretrainedWeights", { number: version.weights_of })}
        </Group>
      )}
      <SimpleGrid minColWidth={170}>
        <Figure
          name={t("end_to_end_f")}
          value={decimal(val.end_to_end_f)}
          note={
            version.rival_scores.images
              ? t("against", {
                  score: decimal(version.rival_scores.end_to_end_f),
                  rival: nameOf(version.rival),
                })
              : t("noRival")
          }
        />
        <Figure
          name={t("detection_f")}
          value={decimal(val.detection_f)}
          note={t("rates", {
            precision: decimal(val.detection_precision),
            recall: decimal(val.detection_recall),
          })}
        />
        <Figure
          name={t("ned")}
          value={decimal(val.one_minus_ned)}
          note={t("aed", { aed: decimal(val.aed) })}
        />
        {match_recall !== null && (
          <Figure
            name={t("keywordRecall")}
            value={decimal(match_recall)}
            note={t("atPrecision", { precision: decimal(match_precision ?? 0) })}
          />
        )}
        {test && (
          <Figure
            name={t("testF")}
            value={decimal(test.end_to_end_f)}
            note={t("onPhotos", { count: test.images })}
          />
        )}
      </SimpleGrid>
      {version.val_prefilled + version.test_prefilled > 0 && (
        <Group gap="xs" fz="sm" wrap="nowrap" align="baseline">
          <Badge variant="light" color="yellow" flex="none">
            {t("flattered")}
          </Badge>
          {t("flatteredAbout", version)}
        </Group>
      )}
      <Text size="sm" c="dimmed" lineClamp={4}>
        {moment(version.created_at)} · {t(version.weights_of === null ? "trainedOn" : "triedOn")}{" "}
        {t("labels", { ...version, hours: decimal(version.seconds_of_work / 3600, 2) })}{" "}
        {added_characters && t("added", { characters: added_characters })}
      </Text>
    </>
  );
}
