import { Button, FileButton, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { t } from "./messages";
import { ShapeSearch } from "./ShapeSearch";

export default function Characters({ project: { id } }: SectionProps) {
  const state = useQuery({
    queryKey: ["glyphs", id],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/glyphs", projectParams(id))),
  });
  return (
    <QueryResult of={state}>
      {(glyphs) => (
        <>
          <ShapeSearch projectId={id} unlettered={glyphs.unlettered} />
          <Fonts projectId={id} glyphs={glyphs} />
        </>
      )}
    </QueryResult>
  );
}

function Fonts({ projectId, glyphs: { fonts, entries } }: { projectId: number; glyphs: Api["Glyphs"] }) {
  const job = useJobs(projectId, "glyphs", 1).data?.[0];
  const add = useRefreshingMutation((file: File) => {
    const form = new FormData();
    form.set("file", file);
    return unwrap(
      api.POST("/api/projects/{project_id}/fonts", {
        ...projectParams(projectId),
        body: { file: "" },
        bodySerializer: () => form,
      }),
    );
  });
  const remove = useRefreshingMutation((font_id: number) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/fonts/{font_id}", {
        params: { path: { project_id: projectId, font_id } },
      }),
    ),
  );
  return (
    <Panel
      title={t("fonts")}
      description={t("fontsAbout")}
      aside={
        <FileButton
          // Remount the input, or choosing the same file again would do nothing.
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
      <ErrorAlert error={add.error ?? remove.error} />
      <DataTable head={[t("font"), t("characters"), term("actions")]} empty={t("noFonts")} narrow>
        {fonts.map(({ id, name, characters }) => (
          <DataRow
            key={id}
            cells={[
              name,
              formatCount(characters),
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
      </DataTable>
      {entries !== null && <Text size="sm">{t("entries", { entries: formatCount(entries) })}</Text>}
      {job && entries === null && <JobCard job={job} />}
    </Panel>
  );
}
