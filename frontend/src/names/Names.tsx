import { Button, Text, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { term } from "../i18n/terms";
import type { SectionProps } from "../projects/section";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { t } from "./messages";
import { NameList } from "./NameList";

const MAX_SEARCH_LENGTH = 200;

function useKnownNames(project_id: number, text: string) {
  return useQuery({
    queryKey: ["known names", project_id, text],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/names", { params: { path: { project_id }, query: { text } } }),
      ),
    placeholderData: keepPreviousData,
  });
}

export default function Names({ project: { id } }: SectionProps) {
  return (
    <QueryResult of={useKnownNames(id, "")}>
      {(known) => (
        <>
          <NameList projectId={id} known={known} />
          <NameSearch projectId={id} />
        </>
      )}
    </QueryResult>
  );
}

function NameSearch({ projectId }: { projectId: number }) {
  const [text, setText] = useState("");
  const found = useKnownNames(projectId, text.trim());
  const remove = useRefreshingMutation((name: string) =>
    unwrap(
      api.POST("/api/projects/{project_id}/names/remove", { ...projectParams(projectId), body: { name } }),
    ),
  );
  return (
    <Panel title={t("known")} description={t("knownAbout")}>
      <TextInput
        type="search"
        label={t("search")}
        maw={360}
        maxLength={MAX_SEARCH_LENGTH}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <ErrorAlert error={remove.error} />
      <QueryResult of={found}>
        {({ names, more }) => (
          <>
            <DataTable
              head={[t("name"), t("inList"), t("photos"), term("actions")]}
              empty={t(text.trim() ? "noMatch" : "none")}
              narrow
            >
              {names.map(({ text: name, listed, photos }) => (
                <DataRow
                  key={name}
                  cells={[
                    <span key="name" style={{ overflowWrap: "anywhere" }}>
                      {name}
                    </span>,
                    t(listed ? "yes" : "no"),
                    formatCount(photos),
                    <Button
                      key="remove"
                      size="compact-sm"
                      variant="default"
                      aria-label={t("removeName", { name })}
                      disabled={remove.isPending}
                      onClick={() => remove.mutate(name)}
                    >
                      {t("remove")}
                    </Button>,
                  ]}
                />
              ))}
            </DataTable>
            {more && <Text c="dimmed">{t("more")}</Text>}
          </>
        )}
      </QueryResult>
    </Panel>
  );
}
