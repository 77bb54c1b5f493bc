import { Button, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { count, percent } from "../language/formats";
import { term } from "../language/terms";
import { PauseButton } from "../projects/PauseButton";
import type { SectionProps } from "../projects/section";
import { Loaded, Problem } from "../shell/feedback";
import { Figure, Panel, Row, Rows } from "../shell/Panel";
import { Disputes } from "./Disputes";
import { Gold } from "./Gold";
import { score } from "./score";
import { t } from "./words";

interface Props {
  project: Api["Project"];
  quality: Api["Quality"];
}

export default function Quality({ project }: SectionProps) {
  const report = useQuery({
    queryKey: ["quality", project.id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/quality", inProject(project.id))),
  });
  return (
    <Loaded of={report}>
      {(quality) => (
        <>
          <Errors {...{ project, quality }} />
          <Disputes projectId={project.id} />
          <People {...{ project, quality }} />
          <Screening projectId={project.id} />
          <Opinions {...{ project, quality }} />
          <Gold project={project} />
        </>
      )}
    </Loaded>
  );
}

function Errors({ quality: { error_rate, kinds, uncovered_labels } }: Props) {
  const figure = (name: string, { rate, low, high, units }: Api["ErrorRate"]) => (
    <Figure
      key={name}
      name={name}
      value={percent(rate, 2)}
      note={t("between", { low: percent(low, 2), high: percent(high, 2), count: count(units) })}
    />
  );
  return (
    <Panel title={t("errors")} about={t("errorsAbout")}>
      {error_rate ? (
        <SimpleGrid minColWidth={270}>
          {kinds.length > 1 && figure(t("all"), error_rate)}
          {kinds.map((one) => figure(term(one.kind), one))}
        </SimpleGrid>
      ) : (
        <Text c="dimmed">{t("noEstimate")}</Text>
      )}
      {uncovered_labels > 0 && <Text size="sm">{t("uncovered", { count: count(uncovered_labels) })}</Text>}
    </Panel>
  );
}

function People({ project, quality }: Props) {
  return (
    <Panel title={t("people")} about={t("peopleAbout")}>
      <Rows
        head={[term("person"), t("checks"), t("goldScore"), t("agreement"), term("actions")]}
        empty={t("noPeople")}
      >
        {quality.people.map(({ user_id, username, paused, checks, gold, opinions }) => (
          <Row
            key={user_id}
            cells={[
              username,
              ...[checks, gold, opinions].map(score),
              <PauseButton
                key="pause"
                projectId={project.id}
                userId={user_id}
                name={username}
                paused={paused}
              />,
            ]}
          />
        ))}
      </Rows>
    </Panel>
  );
}

function Screening({ projectId }: { projectId: number }) {
  const [job] = useJobs(projectId, "screen", 1).data ?? [];
  const start = useChange(() =>
    answer(api.POST("/api/projects/{project_id}/screening", inProject(projectId))),
  );
  return (
    <Panel
      title={term("suspicious")}
      about={t("screening")}
      aside={
        <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
          {t("screen")}
        </Button>
      }
    >
      <Problem error={start.error} />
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

function Opinions({ project, quality }: Props) {
  return (
    <Panel title={t("opinions")} about={t("opinionsAbout", { share: project.second_opinion_percent })}>
      <Rows head={[term("kind"), t("photos"), t("conflicts"), t("linesAgreed")]} empty={t("noOpinions")}>
        {quality.opinions.map(({ kind, images, conflicts, lines, differing }) => (
          <Row
            key={kind}
            cells={[term(kind), count(images), count(conflicts), score({ units: lines, wrong: differing })]}
          />
        ))}
      </Rows>
    </Panel>
  );
}
