import { Button, Group, SimpleGrid, Text } from "@mantine/core";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { SendBackButton } from "../edits/SendBackButton";
import { formatCount, formatPercent } from "../i18n/formats";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { ChecksPanel } from "../lines/CheckCounts";
import { PauseButton } from "../projects/PauseButton";
import { useQuality } from "../projects/queries";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel, Statistic } from "../shell/Panel";
import { Disputes } from "./Disputes";
import { formatLetThrough, formatScore } from "./formatScore";
import { GoldTasks } from "./GoldTasks";
import { t } from "./messages";

interface Props {
  project: Api["Project"];
  quality: Api["Quality"];
}

export default function Quality({ project }: SectionProps) {
  const report = useQuality(project.id);
  return (
    <QueryResult of={report}>
      {(quality) => (
        <>
          <ErrorRates {...{ project, quality }} />
          <Disputes projectId={project.id} />
          <AnnotatorScores {...{ project, quality }} />
          <ChecksPanel projectId={project.id} />
          <Screening projectId={project.id} />
          <SecondOpinions {...{ project, quality }} />
          <GoldTasks project={project} />
        </>
      )}
    </QueryResult>
  );
}

function ErrorRates({ quality: { error_rate, kinds, uncovered_labels } }: Props) {
  const figure = (name: string, { rate, low, high, units }: Api["ErrorRate"]) => (
    <Statistic
      key={name}
      name={name}
      value={formatPercent(rate, 2)}
      note={t("between", {
        low: formatPercent(low, 2),
        high: formatPercent(high, 2),
        count: formatCount(units),
      })}
    />
  );
  return (
    <Panel title={t("errors")} description={t("errorsAbout")}>
      {error_rate ? (
        <SimpleGrid minColWidth={270}>
          {kinds.length > 1 && figure(t("all"), error_rate)}
          {kinds.map((one) => figure(term(one.kind), one))}
        </SimpleGrid>
      ) : (
        <Text c="dimmed">{t("noEstimate")}</Text>
      )}
      {uncovered_labels > 0 && (
        <Text size="sm">{t("uncovered", { count: formatCount(uncovered_labels) })}</Text>
      )}
    </Panel>
  );
}

function AnnotatorScores({ project, quality }: Props) {
  return (
    <Panel title={t("people")} description={t("peopleAbout")}>
      <DataTable
        head={[term("person"), t("checks"), t("goldScore"), t("letThrough"), t("agreement"), term("actions")]}
        empty={t("noPeople")}
      >
        {quality.people.map(({ user_id, username, paused, checks, gold, prefill_errors, opinions }) => (
          <DataRow
            key={user_id}
            cells={[
              username,
              formatScore(checks),
              formatScore(gold),
              formatLetThrough(prefill_errors),
              formatScore(opinions),
              <Group key="actions" gap="xs">
                <PauseButton projectId={project.id} userId={user_id} name={username} paused={paused} />
                <SendBackButton
                  projectId={project.id}
                  of={{ person: { id: user_id, username } }}
                  size="compact-sm"
                />
              </Group>,
            ]}
          />
        ))}
      </DataTable>
      {quality.people.some((one) => one.prefill_errors.units > 0) && (
        <Text size="sm" c="dimmed">
          {t("letThroughAbout")}
        </Text>
      )}
    </Panel>
  );
}

function Screening({ projectId }: { projectId: number }) {
  const [job] = useJobs(projectId, "screen", 1).data ?? [];
  const start = useRefreshingMutation(() =>
    unwrap(api.POST("/api/projects/{project_id}/screening", projectParams(projectId))),
  );
  return (
    <Panel
      title={term("suspicious")}
      description={t("screening")}
      aside={
        <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
          {t("screen")}
        </Button>
      }
    >
      <ErrorAlert error={start.error} />
      {job && (
        <JobCard job={job}>
          {"images" in job.report && (
            <Text size="sm">{t(job.report.no_model ? "noModel" : "screened", job.report)}</Text>
          )}
        </JobCard>
      )}
    </Panel>
  );
}

function SecondOpinions({ project, quality }: Props) {
  return (
    <Panel title={t("opinions")} description={t("opinionsAbout", { share: project.second_opinion_percent })}>
      <DataTable head={[term("kind"), t("photos"), t("conflicts"), t("linesAgreed")]} empty={t("noOpinions")}>
        {quality.opinions.map(({ kind, images, conflicts, lines, differing }) => (
          <DataRow
            key={kind}
            cells={[
              term(kind),
              formatCount(images),
              formatCount(conflicts),
              formatScore({ units: lines, wrong: differing }),
            ]}
          />
        ))}
      </DataTable>
    </Panel>
  );
}
