import { Button, Code, FileButton, Group, SimpleGrid, Text, Textarea } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { term } from "../i18n/terms";
import type { SectionProps } from "../projects/section";
import { useSettingsForm } from "../settings/useSettingsForm";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import Guidelines from "./Guidelines";
import { t } from "./messages";

export default function GuidelinesPage({ project }: SectionProps) {
  const { save, conflicts, value, edit, submit } = useSettingsForm(project);
  const text = String(value("guidelines"));
  const field = useRef<HTMLTextAreaElement>(null);
  useWindowEvent("beforeunload", (event) => text !== project.guidelines && event.preventDefault());
  const upload = useMutation({
    mutationFn: (file: File) => {
      const form = new FormData();
      form.append("file", file);
      const request = { ...projectParams(project.id), body: { file: "" }, bodySerializer: () => form };
      return unwrap(api.POST("/api/projects/{project_id}/pictures", request));
    },
    onSuccess: ({ address }) => {
      const { value: now = text, selectionEnd: at = text.length } = field.current ?? {};
      edit("guidelines", `${now.slice(0, at)}\n![](${address})\n${now.slice(at)}`);
    },
  });
  const remove = useRefreshingMutation(({ id: example_id }: Api["Example"]) =>
    unwrap(
      api.DELETE("/api/projects/{project_id}/examples/{example_id}", {
        params: { path: { project_id: project.id, example_id } },
      }),
    ),
  );
  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
      <Panel title={t("guidelines")} summary={t("about")}>
        <Textarea
          ref={field}
          aria-label={t("text")}
          rows={18}
          resize="vertical"
          maxLength={50_000}
          value={text}
          onChange={({ target }) => edit("guidelines", target.value)}
        />
        <Group>
          <Button loading={save.isPending} onClick={submit}>
            {term("save")}
          </Button>
          <FileButton
            key={upload.submittedAt}
            accept="image/*"
            onChange={(file) => file && upload.mutate(file)}
          >
            {(button) => (
              <Button {...button} variant="default" title={t("pictureAbout")} loading={upload.isPending}>
                {t("addPicture")}
              </Button>
            )}
          </FileButton>
          <Text role="status">{save.isSuccess && term("saved")}</Text>
        </Group>
        <ErrorAlert error={conflicts.length ? t("theirs") : (save.error ?? upload.error ?? remove.error)} />
        {conflicts.length > 0 && <Code block>{project.guidelines}</Code>}
      </Panel>
      <Panel title={t("preview")}>
        <Guidelines projectId={project.id} text={text} remove={remove.mutate} />
      </Panel>
    </SimpleGrid>
  );
}
