import { Anchor, Checkbox, Group, Text } from "@mantine/core";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { editLink } from "../edits/links";
import { describeValues, useFieldSet, type Values } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import { QueryResult, ShowMore } from "../shell/loading";
import { Marked } from "./Marked";
import { t } from "./messages";

interface Props {
  projectId: number;
  replacement: Api["Replacement"];
  outcome: Api["LineOutcome"];
  /** In a preview, the lines that the user has unticked. */
  ticks?: { unticked: ReadonlySet<number>; toggle(id: number): void };
}

function valuesSetBy({ set_fields }: Api["Replacement"]): Values | null {
  const entries = Object.entries(set_fields).map(([id, value]) => [id, value ?? ""]);
  return entries.length ? Object.fromEntries(entries) : null;
}

export function ReplacementTitle({ replacement }: Pick<Props, "replacement">) {
  const [{ all }, values] = [useFieldSet(), valuesSetBy(replacement)];
  if (!values) return t("previewTitle", replacement);
  const names = describeValues(all, values).map(({ name }) => name);
  return t("setTitle", { values: names.join(", ") || "–" });
}

/** The lines of a replace that have one outcome, as crops with their text before and after. */
export function ReplacedLines({ projectId, replacement, outcome, ticks }: Props) {
  const { id, kind } = replacement;
  const [fieldSet, values] = [useFieldSet(), valuesSetBy(replacement)];
  const lines = usePagedQuery(["replaced", id, outcome], (before) =>
    unwrap(
      api.GET("/api/replacements/{replacement_id}/lines", {
        params: { path: { replacement_id: id }, query: { outcome, before } },
      }),
    ),
  );
  return (
    <>
      <QueryResult of={lines}>
        {(rows) => (
          <ol className="found-lines">
            {rows.map((line) => {
              const change = (
                <Text span style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
                  <Marked {...line} />{" "}
                  {values && <ValueChips fieldSet={fieldSet} of={{ fields: line.fields }} />} →{" "}
                  {values ? (
                    <ValueChips fieldSet={fieldSet} of={{ fields: { ...line.fields, ...values } }} />
                  ) : (
                    <b>{line.new_text}</b>
                  )}
                </Text>
              );
              return (
                <li key={line.id} className="found-line">
                  <img srcSet={`${line.crop} 1.6x`} alt="" loading="lazy" />
                  {ticks ? (
                    <Checkbox
                      mt={10}
                      label={change}
                      checked={!ticks.unticked.has(line.id)}
                      onChange={() => ticks.toggle(line.id)}
                    />
                  ) : (
                    <div>
                      {change}
                      <Group gap="xs" fz="sm">
                        {line.now !== null && t("now", { text: line.now })}
                        <Anchor
                          component={Link}
                          {...editLink(projectId, kind, line.photo)}
                          inherit
                          underline="always"
                        >
                          {line.path}
                        </Anchor>
                      </Group>
                    </div>
                  )}
                </li>
              );
            })}
          </ol>
        )}
      </QueryResult>
      <ShowMore of={lines} />
    </>
  );
}
