import { Badge, Button, Group, Modal, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime, formatDecimal } from "../i18n/formats";
import { versionName } from "../i18n/terms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Panel, Statistic } from "../shell/Panel";
import { ErrorBrowser } from "./ErrorBrowser";
import { t } from "./messages";
import { SideBySide } from "./SideBySide";
import { useVersions } from "./useVersions";
import { nameInSentence, verdictText } from "./verdicts";

export function ModelVersions({ projectId, pretrained }: { projectId: number; pretrained: string }) {
  const { versions, active } = useVersions(projectId);
  const activate = useRefreshingMutation((number: number) =>
    unwrap(
      api.POST("/api/projects/{project_id}/models/{number}/activate", {
        params: { path: { project_id: projectId, number } },
      }),
    ),
  );
  const remove = useRefreshingMutation((number: number) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/models/{number}", {
        params: { path: { project_id: projectId, number } },
      }),
    ),
  );
  const [inspected, setInspected] = useState<number | null>(null);
  const [compared, setCompared] = useState<number | null>(null);
  const numbers = [...(versions.data ?? []).map(({ number }) => number), 0];
  /** A version is first set beside the active one, and that beside the one it replaced. */
  const rivalOf = (number: number) => {
    const replaced = versions.data?.find((one) => one.active)?.rival ?? numbers[0] ?? 0;
    return number !== active ? active : numbers.includes(replaced) ? replaced : 0;
  };

  const card = (number: number, network: string, details?: ReactNode) => (
    <Paper key={number} component="article" aria-label={versionName(number)} bg="var(--paper)" p="md">
      <Stack gap="sm">
        <Group gap="xs">
          <Title order={3} size="h5">
            {versionName(number)}
          </Title>
          <Text size="sm" c="dimmed">
            {network}
          </Text>
          {number === active && <Badge>{t("active")}</Badge>}
          <Button ml="auto" size="compact-sm" variant="default" onClick={() => setInspected(number)}>
            {t("mistakes")}
          </Button>
          {numbers.length > 1 && (
            <Button size="compact-sm" variant="default" onClick={() => setCompared(number)}>
              {t("compare")}
            </Button>
          )}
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
          {number > 0 && number !== active && (
            <Button
              size="compact-sm"
              variant="default"
              onClick={() => window.confirm(t("confirmDelete", { number })) && remove.mutate(number)}
            >
              {t("deleteVersion")}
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
    <Panel title={t("versions")} description={t("versionsAbout")}>
      <ErrorAlert error={activate.error ?? remove.error} />
      <QueryResult of={versions}>
        {(rows) => [
          ...rows.map((version) =>
            card(
              version.number,
              `${version.network} ${version.preset}`,
              version.copied_from ? (
                <Text size="sm">{t("copiedFrom", version)}</Text>
              ) : (
                <VersionDetails version={version} pretrained={pretrained} />
              ),
            ),
          ),
          card(0, `ppocr ${pretrained}`),
        ]}
      </QueryResult>
      <Modal
        opened={inspected !== null}
        onClose={() => setInspected(null)}
        title={t("mistakesOf", { name: versionName(inspected ?? 0) })}
        size={1200}
      >
        {inspected !== null && <ErrorBrowser projectId={projectId} number={inspected} />}
      </Modal>
      <Modal opened={compared !== null} onClose={() => setCompared(null)} title={t("sideBySide")} size={1200}>
        {compared !== null && (
          <SideBySide
            first={{ project_id: projectId, number: compared, rival: rivalOf(compared) }}
            numbers={numbers}
          />
        )}
      </Modal>
    </Panel>
  );
}

function VersionDetails({ version, pretrained }: { version: Api["ModelVersion"]; pretrained: string }) {
  const { val_scores: val, test_scores: test, match_recall, match_precision, added_characters } = version;
  const rival = version.rival_scores;
  const work = version.comparison?.work;
  const former = version.weights_of === 0 ? version.preset : version.rival_preset;
  const decisive = (name: "end_to_end_f" | "keywords_read") => (
    <Statistic
      name={t(name)}
      value={formatDecimal(val[name])}
      note={
        rival.images || rival.weak_images
          ? t("against", { score: formatDecimal(rival[name]), rival: nameInSentence(version.rival) })
          : t("noBaseline")
      }
    />
  );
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
        {val.weak_images > 0 && decisive("keywords_read")}
        {val.images > 0 && (
          <>
            {decisive("end_to_end_f")}
            {work && (
              <Statistic
                name={t("work_saved")}
                value={formatDecimal(work.candidate)}
                note={t("against", {
                  score: formatDecimal(work.rival),
                  rival: nameInSentence(version.rival),
                })}
              />
            )}
            <Statistic
              name={t("detection_f")}
              value={formatDecimal(val.detection_f)}
              note={t("rates", {
                precision: formatDecimal(val.detection_precision),
                recall: formatDecimal(val.detection_recall),
              })}
            />
            <Statistic
              name={t("one_minus_ned")}
              value={formatDecimal(val.one_minus_ned)}
              note={t("aed", { aed: formatDecimal(val.aed) })}
            />
          </>
        )}
        {match_recall !== null && (
          <Statistic
            name={t("keywordRecall")}
            value={formatDecimal(match_recall)}
            note={t("atPrecision", { precision: formatDecimal(match_precision ?? 0) })}
          />
        )}
        {test && (
          <Statistic
            name={t("testF")}
            value={formatDecimal(test.end_to_end_f)}
            note={
              t("onPhotos", { count: test.images }) +
              (version.test_prefilled ? t("prefilledLabels", version) : "")
            }
          />
        )}
      </SimpleGrid>
      {version.weights_of === null && (
        <Text size="sm">{verdictText({ ...version, version: version.number }) || t("scoredOnAll")}</Text>
      )}
      {former && pretrained && former !== pretrained && (
        <Text size="sm">{t("formerPretrained", { former, pretrained })}</Text>
      )}
      <Text size="sm" c="dimmed" lineClamp={4}>
        {formatDateTime(version.created_at)} · {t(version.weights_of === null ? "trainedOn" : "triedOn")}{" "}
        {t("labels", { ...version, hours: formatDecimal(version.seconds_of_work / 3600, 2) })}{" "}
        {added_characters && t("added", { characters: added_characters })}
      </Text>
    </>
  );
}
