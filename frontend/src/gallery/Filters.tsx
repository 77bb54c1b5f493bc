import { Group, NativeSelect, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import type { operations } from "../api/schema";
import { term } from "../i18n/terms";
import { useMembers, useProgress } from "../projects/queries";
import { t } from "./messages";

export type Filter = NonNullable<operations["getImages"]["parameters"]["query"]>;

export const STAGES = [
  "blurring",
  "blurred",
  "untouched",
  "in_work",
  "rework",
  "in_review",
  "weak",
  "flagged",
  "full",
  "gold",
] as const;

interface Props {
  projectId: number;
  filter: Filter;
  change(filter: Filter): void;
}

export function Filters({ projectId, filter, change }: Props) {
  const members = useMembers(projectId).data ?? [];
  const tags = useProgress(projectId).data?.tags ?? [];
  const select = (name: keyof Filter, label: string, any: string, options: [string, string][]) => (
    <NativeSelect
      aria-label={label}
      maw={220}
      data={[["", any], ...options].map(([value = "", label = ""]) => ({ value, label }))}
      value={filter[name] ?? ""}
      onChange={({ target }) => change({ ...filter, [name]: target.value || undefined })}
    />
  );
  return (
    <Group gap="xs">
      <TextInput
        type="search"
        flex="1 1 200px"
        aria-label={t("search")}
        placeholder={t("search")}
        leftSection={<IconSearch size={16} />}
        maxLength={200}
        onChange={({ target }) => change({ ...filter, text: target.value.trim() || undefined })}
      />
      {select(
        "stage",
        t("show"),
        t("all"),
        STAGES.map((one) => [one, t(one)]),
      )}
      {select(
        "kind",
        term("kind"),
        t("anyKind"),
        (["full", "weak", "confirm"] as const).map((one) => [one, term(one)]),
      )}
      {select(
        "person",
        term("person"),
        t("anybody"),
        members.map(({ user }) => [String(user.id), user.username]),
      )}
      {select(
        "split",
        t("split"),
        t("anySplit"),
        (["train", "val", "test"] as const).map((one) => [one, term(one)]),
      )}
      {(tags.length > 0 || filter.tag) &&
        select(
          "tag",
          t("tag"),
          t("anyTag"),
          tags.map((one) => [one, one]),
        )}
    </Group>
  );
}
