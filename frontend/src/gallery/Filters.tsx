import { useColumns } from "../datasets/Columns";
import { term } from "../i18n/terms";
import { useMembers, useProgress } from "../projects/queries";
import {
  FilterBar,
  pick,
  UrlInput,
  UrlSearch,
  UrlSelect,
  type UrlState,
  type UrlValues,
} from "../shell/urlState";
import { t } from "./messages";

const STAGES = [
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
const VALUES = ["value", "value_from", "value_to"] as const;

/** Return the gallery's filters among the values of the page's address. */
export function filtersIn(values: UrlValues) {
  const names = [
    "stage",
    "kind",
    "person",
    "split",
    "tag",
    "text",
    "column",
    ...(values.column ? VALUES : []),
  ];
  return pick({ ...values, text: values.text?.trim() }, names);
}

export function Filters({ projectId, url }: { projectId: number; url: UrlState }) {
  const members = useMembers(projectId).data ?? [];
  const tags = useProgress(projectId).data?.tags ?? [];
  const columns = useColumns(projectId).data?.map(({ name }) => name) ?? [];
  const select = (name: string, label: string, any: string, options: (readonly [string, string])[]) => (
    <UrlSelect {...{ url, name, label }} options={[["", any], ...options]} />
  );
  return (
    <FilterBar>
      <UrlSearch url={url} label={t("search")} />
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
      {(tags.length > 0 || url.values.tag) &&
        select(
          "tag",
          t("tag"),
          t("anyTag"),
          tags.map((one) => [one, one]),
        )}
      {(columns.length > 0 || url.values.column) &&
        select(
          "column",
          t("column"),
          t("anyColumn"),
          columns.map((one) => [one, one]),
        )}
      {url.values.column &&
        VALUES.map((name) => (
          <UrlInput
            key={name}
            {...{ url, name }}
            w={130}
            aria-label={t(name)}
            placeholder={t(name)}
            maxLength={500}
          />
        ))}
      {select("sort", t("sort"), t("newest"), [
        ...(["added", "path", "-path", "-lines", "lines", "-accepted", "accepted"] as const).map(
          (one) => [one, t(`sort_${one}`)] as const,
        ),
        ...columns.flatMap((name) => [
          [`column:${name}`, `${name} ↑`] as const,
          [`-column:${name}`, `${name} ↓`] as const,
        ]),
      ])}
    </FilterBar>
  );
}
