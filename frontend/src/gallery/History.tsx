import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { type FieldSet, sameValues, useFieldSet } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import type { Point } from "../geometry/points";
import { formatDateTime } from "../i18n/formats";
import { changeName, term } from "../i18n/terms";
import { ContextCrop } from "../photo/ContextCrop";
import { ErrorAlert } from "../shell/loading";
import { DataRow, DataTable } from "../shell/Panel";
import { t } from "./messages";

const MOST_CROPS = 30;

/** All that has happened to a photo. Each change of its label shows as a difference, and can be restored. */
export function History({ image }: { image: Api["ImageDetail"] }) {
  const fieldSet = useFieldSet();
  const { history, annotations, near_duplicates } = image;
  const currentOf = (kind: string) => annotations.find((one) => one.current && one.kind === kind);
  const restore = useRefreshingMutation(({ id, kind }: Api["Annotation"]) =>
    unwrap(
      api.POST("/api/labels/{label_id}/restore", {
        params: { path: { label_id: id } },
        body: { expected: currentOf(kind)?.id },
      }),
    ),
  );
  const action = (label: Api["Annotation"]) =>
    label.current ? (
      <Badge variant="light">{t("current")}</Badge>
    ) : (
      label.purpose === "regular" &&
      currentOf(label.kind) && (
        <Button
          size="compact-sm"
          variant="default"
          disabled={restore.isPending}
          onClick={() => restore.mutate(label)}
        >
          {t("restore")}
        </Button>
      )
    );
  return (
    <>
      <ErrorAlert error={restore.error} />
      <DataTable head={[t("when"), t("event"), term("kind"), term("person"), t("note"), term("actions")]}>
        {history.map(({ what, at, who, kind, purpose, note, annotation }) => {
          const label = annotations.find(({ id }) => id === annotation);
          const event = label?.change ? changeName(label.change) : t(what);
          return (
            <DataRow
              key={`${what}${at}${kind}`}
              cells={[
                formatDateTime(at),
                purpose === "regular" ? event : `${event} · ${term(purpose)}`,
                kind && term(kind),
                who,
                label ? <Differences key="note" photo={image.photo} {...{ fieldSet, label }} /> : note,
                label && action(label),
              ]}
            />
          );
        })}
      </DataTable>
      {near_duplicates.length > 0 && t("nearDuplicates", { names: near_duplicates.join(", ") })}
    </>
  );
}

interface Props {
  photo: Api["Photo"];
  fieldSet: FieldSet;
  label: Api["Annotation"];
}

function Differences({ photo, fieldSet, label }: Props) {
  const { differences: of, earlier_photo_fields, labels } = label;
  const redescribed = (before: Api["Described"], after: Api["Described"]) =>
    !(sameValues(before.fields, after.fields) && before.sign === after.sign) && (
      <span>
        <ValueChips fieldSet={fieldSet} of={before} /> → <ValueChips fieldSet={fieldSet} of={after} />
      </span>
    );
  const textOf = (line: Api["ChangedLine"]) =>
    line.illegible ? `${line.text} (${term("illegible")})`.trim() : line.text;
  return (
    <Stack gap={4} className="differences">
      {earlier_photo_fields && redescribed({ fields: earlier_photo_fields }, { fields: labels.photo_fields })}
      {of.map(({ before, after }, index) => {
        const points = (after ?? before)?.points as Point[] | null;
        const same = before && after && textOf(before) === textOf(after);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
          <Group key={index} gap="xs" wrap="nowrap">
            {points && index < MOST_CROPS && <ContextCrop {...{ photo, points }} />}
            <Text size="sm" style={{ overflowWrap: "anywhere" }}>
              {before && !same && <del>{textOf(before)}</del>}{" "}
              {after && (same ? textOf(after) : <ins>{textOf(after)}</ins>)}{" "}
              {before && after && redescribed(before, after)}{" "}
              <Text span inherit c="dimmed">
                {!before
                  ? t("lineAdded")
                  : !after
                    ? t("lineDeleted")
                    : `${before.points}` !== `${after.points}` && t("boxChanged")}
              </Text>
            </Text>
          </Group>
        );
      })}
    </Stack>
  );
}
