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
import { useVersions } from "./useVersions";

export function ModelVersions({ projectId }: { projectId: number }) {
  const { versions, active } = useVersions(projectId);
  const activate = useRefreshingMutation((number: number) =>
    unwrap(
      api.POST("/api/projects/{project_id}/models/{number}/activate", {
        params: { path: { project_id: projectId, number } },
      }),
    ),
  );
  const [inspected, setInspected] = useState<number | null>(null);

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
    <Panel title={t("versions")} description={t("versionsAbout")}>
      <ErrorAlert error={activate.error} />
      <QueryResult of={versions}>
        {(rows) => [
          ...rows.map((version) =>
            card(
              version.number,
              `${version.network} ${version.preset}`,
              <VersionDetails version={version} />,
            ),
          ),
          card(0, "ppocr"),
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
    </Panel>
  );
}

function VersionDetails({ version }: { version: Api["ModelVersion"] }) {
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
        <Statistic
          name={t("end_to_end_f")}
          value={formatDecimal(val.end_to_end_f)}
          note={
            version.rival_scores.images
              ? t("against", {
                  score: formatDecimal(version.rival_scores.end_to_end_f),
                  rival: versionName(version.rival),
                })
              : t("noBaseline")
          }
        />
        <Statistic
          name={t("detection_f")}
          value={formatDecimal(val.detection_f)}
          note={t("rates", {
            precision: formatDecimal(val.detection_precision),
            recall: formatDecimal(val.detection_recall),
          })}
        />
        <Statistic
          name={t("ned")}
          value={formatDecimal(val.one_minus_ned)}
          note={t("aed", { aed: formatDecimal(val.aed) })}
        />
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
            note={t("onPhotos", { count: test.images })}
          />
        )}
      </SimpleGrid>
      {version.val_prefilled + version.test_prefilled > 0 && (
        <Group gap="xs" fz="sm" wrap="nowrap" align="baseline">
          <Badge variant="light" color="yellow" flex="none">
            {t("inflated")}
          </Badge>
          {t("inflatedAbout", version)}
        </Group>
      )}
      <Text size="sm" c="dimmed" lineClamp={4}>
        {formatDateTime(version.created_at)} · {t(version.weights_of === null ? "trainedOn" : "triedOn")}{" "}
        {t("labels", { ...version, hours: formatDecimal(version.seconds_of_work / 3600, 2) })}{" "}
        {added_characters && t("added", { characters: added_characters })}
      </Text>
    </>
  );
}
