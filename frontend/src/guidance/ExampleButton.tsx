import { Button, Group, Modal, NativeSelect, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import { shapesByLine } from "../photo/shapes";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";

/** Adds any version of a photo's label, or one of its lines, to the guidelines. */
export function ExampleButton({ image }: { image: Api["ImageDetail"] }) {
  const labels = image.annotations.filter(({ kind }) => kind !== "confirm");
  const [label, setLabel] = useState<Api["Annotation"] | undefined>();
  const add = useRefreshingMutation(
    (body: Api["NewExampleRequest"]) =>
      unwrap(
        api.POST("/api/labels/{label_id}/examples", { params: { path: { label_id: label?.id ?? 0 } }, body }),
      ),
    () => setLabel(undefined),
  );
  if (!labels.length) return null;
  const nameOf = ({ kind, author, created_at }: Api["Annotation"]) =>
    `${term(kind)} · ${author ?? term("imported")} · ${formatDateTime(created_at)}`;
  const submit = (field: (name: string) => string) =>
    add.mutate({
      line: field("line") ? Number(field("line")) : null,
      is_right: field("verdict") === "right",
      note: field("note"),
    });
  return (
    <>
      <Button
        size="xs"
        variant="default"
        onClick={() => setLabel(labels.find(({ current }) => current) ?? labels[0])}
      >
        {t("useAsExample")}
      </Button>
      {label && (
        <Modal opened onClose={() => setLabel(undefined)} title={t("useAsExample")} zIndex={300}>
          <form onSubmit={onSubmitFields(submit)}>
            <Stack>
              <NativeSelect
                label={t("label")}
                data={labels.map((one) => ({ value: `${one.id}`, label: nameOf(one) }))}
                value={label.id}
                onChange={({ target }) => setLabel(labels.find(({ id }) => `${id}` === target.value))}
              />
              <NativeSelect
                key={label.id}
                name="line"
                label={t("part")}
                data={[
                  { value: "", label: t("whole") },
                  ...shapesByLine(label.labels).map(({ text }, index) => ({
                    value: `${index}`,
                    label: `${index + 1}. ${text || term("illegible")}`,
                  })),
                ]}
              />
              <Radio.Group name="verdict" label={t("verdict")} defaultValue="right">
                <Group mt={4}>
                  <Radio value="right" label={t("right")} />
                  <Radio value="wrong" label={t("wrong")} />
                </Group>
              </Radio.Group>
              <TextInput name="note" label={t("note")} maxLength={500} />
              <Text size="sm">{t("shownTo")}</Text>
              <ErrorAlert error={add.error} />
              <Button type="submit" loading={add.isPending}>
                {t("add")}
              </Button>
            </Stack>
          </form>
        </Modal>
      )}
    </>
  );
}
