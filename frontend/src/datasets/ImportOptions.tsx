import { Autocomplete, Checkbox, Group, NativeSelect, SimpleGrid, Text, TextInput } from "@mantine/core";
import type { Api } from "../api/client";
import { term } from "../i18n/terms";
import { t } from "./messages";

type Options = Api["ImportOptionsRequest"];

export const ENCODINGS = [
  "UTF-8",
  "GBK",
  "Big5",
  "Big5-HKSCS",
  "UTF-16",
  "Shift_JIS",
  "EUC-KR",
  "Windows-1252",
];
const ROW_FORMATS = ["icdar2013", "icdar2015", "mlt", "rctw", "polygon", "scored"] as const;

interface Props {
  project: Api["Project"];
  options: Options;
  setOptions(options: Options): void;
}

export function ImportOptions({ project, options, setOptions }: Props) {
  const select = <Value extends string>(
    name: "tasks" | "split" | "standing" | "frame" | "rows",
    labelOf: (value: Value) => string,
    values: Value[],
    blank: string,
  ) => (
    <NativeSelect
      label={t(name)}
      data={[{ value: "", label: blank }, ...values.map((value) => ({ value, label: labelOf(value) }))]}
      value={options[name] ?? ""}
      onChange={({ target }) => setOptions({ ...options, [name]: target.value || undefined })}
    />
  );
  const checkbox = (
    name: "no_blur" | "create_fields" | "replace_labels" | "empty_is_no_text" | "difficult_is_legible",
    label: string,
  ) => (
    <Checkbox
      label={label}
      checked={!!options[name]}
      onChange={({ target }) => setOptions({ ...options, [name]: target.checked })}
    />
  );
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2, md: 4 }} style={{ alignItems: "end" }}>
        {select<"full" | "weak">("tasks", (kind) => t(`tasks_${kind}`), ["full", "weak"], t("later"))}
        {select("split", term, ["train", "val", "test"], t("automatic"))}
        {select(
          "standing",
          t,
          project.working_alone ? ["suggestions"] : ["review", "suggestions"],
          t("accepted"),
        )}
        {select("frame", t, ["upright", "stored"], t("ask"))}
      </SimpleGrid>
      <Text component="details" size="sm">
        <summary style={{ fontWeight: 600, cursor: "pointer" }}>{t("reading")}</summary>
        <SimpleGrid cols={{ base: 1, sm: 3 }} my="xs">
          <Autocomplete
            label={t("encoding")}
            placeholder={t("usual")}
            data={ENCODINGS}
            maxLength={40}
            value={options.encoding ?? ""}
            onChange={(value) => setOptions({ ...options, encoding: value || undefined })}
          />
          {select("rows", t, [...ROW_FORMATS], t("ask"))}
          <TextInput
            label={t("text_field")}
            placeholder={t("ask")}
            maxLength={100}
            value={options.text_field ?? ""}
            onChange={({ target }) => setOptions({ ...options, text_field: target.value || undefined })}
          />
        </SimpleGrid>
        <Group>
          {checkbox("empty_is_no_text", t("empty_is_no_text"))}
          {checkbox("difficult_is_legible", t("difficult_is_legible"))}
        </Group>
      </Text>
      {checkbox("create_fields", t("create_fields"))}
      {checkbox("replace_labels", t("replace_labels"))}
      {checkbox("no_blur", t("anonymous"))}
    </>
  );
}
