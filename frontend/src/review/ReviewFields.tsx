import { NativeSelect } from "@mantine/core";
import { type FieldSet, withValue } from "../fields/definitions";
import { FieldInputs, type Target } from "../fields/FieldInputs";
import { t } from "../fields/messages";
import { type ReviewEntry, withFieldsCorrected } from "./entries";

interface Props {
  fieldSet: FieldSet;
  entries: ReviewEntry[];
  selected: number;
  change(index: number, entry: ReviewEntry): void;
}

/** Return the fields of the photo and of the selected line. Changing one marks the fault and corrects it. */
export function fieldsUnderReview({ fieldSet, entries, selected, change }: Props) {
  const targetAt = (index: number): Target => {
    const entry = entries[index];
    return {
      of: entry && entry.fault !== "extra" ? [entry] : [],
      set: ({ id }, value) =>
        entry &&
        change(
          index,
          withFieldsCorrected(entry, { fields: withValue(entry.fields, id, value(entry.fields)) }),
        ),
    };
  };
  return [
    { fields: fieldSet.ofPhotos, target: targetAt(entries.findIndex(({ ofPhoto }) => ofPhoto)) },
    { fields: fieldSet.ofLines, target: targetAt(entries[selected]?.ofPhoto ? -1 : selected) },
  ] as const;
}

export function ReviewFields(props: Props) {
  const { fieldSet, entries, selected, change } = props;
  const [ofPhoto, ofLine] = fieldsUnderReview(props);
  if (!ofPhoto.fields.length && !ofLine.fields.length && !fieldSet.signs) return null;
  const entry = entries[selected];
  const numbers = [...new Set(entries.flatMap(({ sign }) => sign ?? []))].sort((a, b) => a - b);
  return (
    <section className="fields-bar" aria-label={t("fields")}>
      <FieldInputs {...ofPhoto} />
      <FieldInputs {...ofLine} />
      {fieldSet.signs && (
        <NativeSelect
          size="xs"
          aria-label={t("signOf")}
          disabled={!ofLine.target.of.length}
          data={[
            { value: "", label: t("noSign") },
            ...numbers.map((number) => ({ value: `${number}`, label: t("sign", { number }) })),
            { value: `${(numbers.at(-1) ?? 0) + 1}`, label: t("newSign") },
          ]}
          value={entry?.sign ?? ""}
          onChange={({ target: { value } }) =>
            entry && change(selected, withFieldsCorrected(entry, { sign: Number(value) || null }))
          }
        />
      )}
    </section>
  );
}
