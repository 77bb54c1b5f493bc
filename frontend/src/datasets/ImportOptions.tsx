import { Checkbox, NativeSelect, SimpleGrid } from "@mantine/core";
import type { Api } from "../api/client";
import { term } from "../language/terms";
import { t } from "./words";

type Options = Api["ImportOptionsRequest"];

interface Props {
  project: Api["Project"];
  options: Options;
  setOptions(options: Options): void;
}

export function ImportOptions({ project, options, setOptions }: Props) {
  const select = <Value extends string>(
    name: "tasks" | "split" | "standing" | "frame",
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
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2, md: 4 }}>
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
      <Checkbox
        label={t("anonymous")}
        checked={!!options.no_blur}
        onChange={({ target }) => setOptions({ ...options, no_blur: target.checked })}
      />
    </>
  );
}
