import { Button, FileButton, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { count } from "../language/formats";
import { term } from "../language/terms";
import type { SectionProps } from "../projects/section";
import { Loaded, Problem } from "../shell/feedback";
import { Panel, Row, Rows } from "../shell/Panel";
import { ShapeSearch } from "./ShapeSearch";
import { t } from "./words";

export default function Characters({ project: { id } }: SectionProps) {
  const state = useQuery({
    queryKey: ["glyphs", id],
    queryFn: () => answer(api.GET("/api/projects/{project_id}/glyphs", inProject(id))),
  });
  return (
    <Loaded of={state}>
      {(glyphs) => (
        <>
          <ShapeSearch projectId={id} unlettered={glyphs.unlettered} />
          <Fonts projectId={id} glyphs={glyphs} />
        </>
      )}
    </Loaded>
  );
}

function Fonts({ projectId, glyphs: { fonts, entries } }: { projectId: number; glyphs: Api["Glyphs"] }) {
  const job = useJobs(projectId, "glyphs", 1).data?.[0];
  const add = useChange((file: File) => {
    const form = new FormData();
    form.set("file", file);
    return answer(
      api.POST("/api/projects/{project_id}/fonts", {
        ...inProject(projectId),
        body: { file: "" },
        bodySerializer: () => form,
      }),
    );
  });
  const remove = useChange((font_id: number) =>
    answer(
      api.DELETE("/api/projects/{project_id}/fonts/{font_id}", {
        params: { path: { project_id: projectId, font_id } },
      }),
    ),
  );
  return (
    <Panel
      title={t("fonts")}
      about={t("fontsAbout")}
      aside={
        <FileButton
          // A new input, or choosing the same file again would do nothing.
          key={`${add.submittedAt}`}
          accept=".ttf,.otf,.ttc,.woff"
          inputProps={{ "aria-label": t("addFont") }}
          onChange={(file) => file && add.mutate(file)}
        >
          {(props) => (
            <Button {...props} variant="default" loading={add.isPending}>
              {t("addFont")}
            </Button>
          )}
        </FileButton>
      }
    >
      <Problem error={add.error ?? remove.error} />
      <Rows head={[t("font"), t("characters"), term("actions")]} empty={t("noFonts")} narrow>
        {fonts.map(({ id, name, characters }) => (
          <Row
            key={id}
            cells={[
              name,
              count(characters),
              <Button
                key="remove"
                size="compact-sm"
                variant="default"
                disabled={remove.isPending}
                onClick={() => remove.mutate(id)}
              >
                {t("remove")}
              </Button>,
            ]}
          />
        ))}
      </Rows>
      {entries !== null && <Text size="sm">{t("entries", { entries: count(entries) })}</Text>}
      {job && entries === null && <JobCard job={job} />}
    </Panel>
  );
}
