import { SimpleGrid, Text } from "@mantine/core";
import { useState } from "react";
import type { Api } from "../api/client";
import { countedValues, type Field, valueName } from "../fields/definitions";
import { t as fieldText } from "../fields/messages";
import { term } from "../i18n/terms";
import { FilterBar, UrlInput, UrlSearch, UrlSelect, type UrlState } from "../shell/urlState";
import { t } from "./messages";

const NUMBERS = [
  "min_length",
  "max_length",
  "min_height",
  "max_height",
  "min_disagreement",
  "chunk",
] as const;
const FURTHER = [...NUMBERS, "tag", "photo"];
export const FILTERS = [
  "kind",
  "text",
  "mode",
  "state",
  "person",
  "split",
  "illegible",
  "check",
  "field",
  "value",
  ...FURTHER,
];

export function LineFilters({
  url,
  authors,
  fields,
}: {
  url: UrlState;
  authors: Api["Author"][];
  fields: Field[];
}) {
  const [further] = useState(FURTHER.some((name) => url.values[name]));
  const select = (name: string, label: string, first: string, options: (readonly [string, string])[]) => (
    <UrlSelect {...{ url, name, label }} options={[["", first], ...options]} />
  );
  const ofLines = fields.filter(({ scope }) => scope === "line");
  const field = ofLines.find(({ id }) => id === url.values.field);
  return (
    <>
      <FilterBar>
        <UrlSearch url={url} label={t("search")} />
        {select(
          "mode",
          t("mode"),
          t("folded"),
          (["exact", "regex"] as const).map((one) => [one, t(one)]),
        )}
        {select("kind", term("kind"), term("full"), [["weak", term("weak")]])}
        {select(
          "state",
          t("state"),
          t("anyState"),
          (["accepted", "in_review", "rework"] as const).map((one) => [one, term(one)]),
        )}
        {select("person", term("person"), t("anybody"), [
          ["0", term("imported")],
          ...authors.map(({ id, username }) => [String(id), username] as const),
        ])}
        {select(
          "split",
          t("split"),
          t("anySplit"),
          (["train", "val", "test"] as const).map((one) => [one, term(one)]),
        )}
        {select("illegible", t("legibility"), t("eitherWay"), [
          ["false", t("legible")],
          ["true", term("illegible")],
        ])}
        {ofLines.length > 0 &&
          select(
            "field",
            fieldText("name"),
            t("anyField"),
            ofLines.map(({ id, name }) => [id, name]),
          )}
        {field &&
          select(
            "value",
            field.name,
            fieldText("empty"),
            countedValues(field).map((value) => [value, valueName(field, value)]),
          )}
        {select("sort", t("sort"), t("newest"), [
          ...(
            ["photo", "-disagreement", "-length", "length", "-height", "height", "-illegible"] as const
          ).map((one) => [one, t(one)] as const),
          ...(["person", "chunk", "split", "state"] as const).map((one) => [one, t(`by_${one}`)] as const),
        ])}
      </FilterBar>
      <Text component="details" size="sm" open={further}>
        <summary style={{ fontWeight: 600, cursor: "pointer" }}>{t("moreFilters")}</summary>
        <SimpleGrid minColWidth={150} mt="xs" spacing="xs" style={{ alignItems: "end" }}>
          {NUMBERS.map((name) => (
            <UrlInput key={name} {...{ url, name }} label={t(name)} type="number" min={0} />
          ))}
          <UrlInput url={url} name="tag" label={t("tag")} maxLength={50} />
          <UrlInput url={url} name="photo" label={t("photoId")} maxLength={24} />
        </SimpleGrid>
      </Text>
    </>
  );
}
