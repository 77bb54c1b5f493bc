import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useSet } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { type Field, type Values, withValue } from "../fields/definitions";
import { FieldInputs } from "../fields/FieldInputs";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";
import { ReplacedLines, ReplacementTitle } from "./ReplacedLines";

interface Props {
  projectId: number;
  filters: Record<string, string>;
  fields: Field[];
}

/** Replaces the search's matches, or sets a field, in all the lines that it finds, after a preview. */
export function ReplaceForm({ projectId, filters, fields }: Props) {
  const preview = useMutation({
    mutationFn: (change: Pick<Api["NewReplacementRequest"], "replacement" | "set_fields">) =>
      unwrap(
        api.POST("/api/projects/{project_id}/replacements", {
          ...projectParams(projectId),
          body: { ...filters, ...change },
        }),
      ),
  });
  const [values, setValues] = useState<Values | null>(null);
  const previewFields = () => {
    if (values) preview.mutate({ set_fields: values });
    setValues(null);
  };
  return (
    <>
      <form onSubmit={onSubmitFields((field) => preview.mutate({ replacement: field("replacement") }))}>
        <Group gap="xs">
          {filters.text && (
            <>
              <TextInput
                name="replacement"
                aria-label={t("replaceWith")}
                placeholder={t("replaceWith")}
                maxLength={200}
                w={160}
              />
              <Button type="submit" variant="light" loading={preview.isPending}>
                {t("preview")}
              </Button>
            </>
          )}
          {fields.length > 0 && (
            <Button variant="light" disabled={preview.isPending} onClick={() => setValues({})}>
              {t("setFields")}
            </Button>
          )}
          <ErrorAlert error={preview.error} />
        </Group>
      </form>
      {values && (
        <Modal opened onClose={() => setValues(null)} title={t("setFields")}>
          <Stack gap="xs">
            <FieldInputs
              fields={fields}
              keys={false}
              target={{
                of: [{ fields: values }],
                set: ({ id }, value) => setValues(withValue(values, id, value(values))),
              }}
            />
            <Button disabled={!Object.keys(values).length} onClick={previewFields}>
              {t("preview")}
            </Button>
          </Stack>
        </Modal>
      )}
      {preview.data && <Preview projectId={projectId} replacement={preview.data} close={preview.reset} />}
    </>
  );
}

function Preview({
  projectId,
  replacement,
  close,
}: {
  projectId: number;
  replacement: Api["Replacement"];
  close(): void;
}) {
  const unticked = useSet<number>();
  const start = useRefreshingMutation(
    () =>
      unwrap(
        api.POST("/api/replacements/{replacement_id}/start", {
          params: { path: { replacement_id: replacement.id } },
          body: { unticked: [...unticked] },
        }),
      ),
    close,
  );
  const { planned = 0, invalid = 0 } = replacement.outcomes;
  const toggle = (id: number) => unticked.delete(id) || unticked.add(id);
  return (
    <Modal
      opened
      onClose={close}
      title={<ReplacementTitle replacement={replacement} />}
      size={1300}
      closeOnClickOutside={false}
    >
      <Stack gap="sm">
        <Text size="sm">
          {t(planned ? "previewAbout" : "nothing")} {invalid > 0 && t("invalid", { count: invalid })}
        </Text>
        <ReplacedLines {...{ projectId, replacement }} outcome="planned" ticks={{ unticked, toggle }} />
        <Group className="save-bar" bg="var(--mantine-color-body)" justify="end">
          <ErrorAlert error={start.error} />
          <Button variant="default" onClick={close}>
            {term("cancel")}
          </Button>
          <Button
            disabled={planned === unticked.size}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            {t(Object.keys(replacement.set_fields).length ? "startSetting" : "start", {
              count: planned - unticked.size,
            })}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
