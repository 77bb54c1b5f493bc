import { Alert, Button, FileButton, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { ENCODINGS } from "../datasets/ImportOptions";
import { formatCount } from "../i18n/formats";
import { ErrorAlert } from "../shell/loading";
import { Panel, Statistic } from "../shell/Panel";
import { t } from "./messages";

export function NameList({ projectId, known }: { projectId: number; known: Api["KnownNames"] }) {
  const [encoding, setEncoding] = useState("");
  // A change remounts the file inputs, or choosing the same file again would do nothing.
  const [choices, setChoices] = useState(0);
  const upload = useRefreshingMutation(({ file, replace }: { file: File; replace: boolean }) => {
    const form = new FormData();
    form.set("file", file);
    form.set("encoding", encoding);
    form.set("replace", `${replace}`);
    return unwrap(
      api.POST("/api/projects/{project_id}/names", {
        ...projectParams(projectId),
        body: { encoding, replace },
        bodySerializer: () => form,
      }),
    );
  });
  const clear = useRefreshingMutation(
    () => unwrap(api.DELETE("/api/projects/{project_id}/names", projectParams(projectId))),
    upload.reset,
  );
  const busy = upload.isPending || clear.isPending;
  const hasList = known.listed > 0 || known.problem !== "";
  const fileButton = (label: string, replace: boolean) => (
    <FileButton
      key={`${label} ${choices}`}
      accept=".txt,.csv,.tsv,.xlsx"
      inputProps={{ "aria-label": label }}
      onChange={(file) => {
        setChoices(choices + 1);
        if (!file || (replace && !window.confirm(t("confirmReplace", { file: file.name })))) return;
        clear.reset();
        upload.mutate({ file, replace });
      }}
    >
      {(props) => (
        <Button
          {...props}
          variant={replace ? "default" : "filled"}
          loading={upload.isPending && upload.variables.replace === replace}
          disabled={busy}
        >
          {label}
        </Button>
      )}
    </FileButton>
  );
  return (
    <Panel title={t("list")} description={t("listAbout")}>
      <SimpleGrid cols={2} maw={560}>
        <Statistic name={t("listed")} value={formatCount(known.listed)} note={t("listedNote")} />
        <Statistic name={t("keywords")} value={formatCount(known.keywords)} note={t("keywordsNote")} />
      </SimpleGrid>
      <Group align="end">
        <NativeSelect
          label={t("encoding")}
          value={encoding}
          onChange={(event) => setEncoding(event.currentTarget.value)}
          data={[{ value: "", label: t("detected") }, ...ENCODINGS]}
        />
        {fileButton(t("add"), false)}
        {hasList && fileButton(t("replace"), true)}
        {hasList && (
          <Button
            variant="default"
            disabled={busy}
            onClick={() => window.confirm(t("confirmClear")) && clear.mutate()}
          >
            {t("clear")}
          </Button>
        )}
      </Group>
      <ErrorAlert error={clear.error ?? upload.error ?? (known.problem || null)} />
      {upload.data && <Report report={upload.data} />}
    </Panel>
  );
}

function Report({ report }: { report: Api["NamesReport"] }) {
  const unlisted = report.problem_count - report.problems.length;
  const title = t("report", {
    added: formatCount(report.added),
    known: formatCount(report.known),
    duplicates: formatCount(report.duplicates),
    problems: formatCount(report.problem_count),
  });
  return (
    <Alert role="status" color={report.problem_count ? "yellow" : "green"}>
      <Text size="sm" fw={650}>
        {title}
      </Text>
      {[...new Set([...report.notes, ...report.problems])].map((line) => (
        <Text key={line} size="sm" style={{ overflowWrap: "anywhere" }}>
          {line}
        </Text>
      ))}
      {unlisted > 0 && <Text size="sm">{t("unlisted", { more: formatCount(unlisted) })}</Text>}
    </Alert>
  );
}
