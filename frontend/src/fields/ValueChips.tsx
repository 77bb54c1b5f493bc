import "./fields.css";
import type { CSSProperties } from "react";
import { describeValues, type Field, type FieldSet, SIGN, type Values } from "./definitions";
import { t } from "./messages";

interface Props {
  fieldSet: FieldSet;
  of: { fields?: Values | undefined; sign?: number | null | undefined; suggested?: string[] | undefined };
  /** A required field that has no value. */
  missing?: Field | undefined;
}

export function colourStyle(colour: string): CSSProperties {
  return { "--colour": colour } as CSSProperties;
}

/** A line's or a photo's values, and its sign. The model's suggestions are dashed. */
export function ValueChips({ fieldSet, of: { fields, sign, suggested = [] }, missing }: Props) {
  const chips = describeValues(fieldSet.all, fields);
  if (sign && fieldSet.signs) chips.push({ id: SIGN, name: t("sign", { number: sign }), colour: "#868e96" });
  if (!chips.length && !missing) return null;
  return (
    <span className="value-chips">
      {missing && (
        <span className="value-chip" data-missing>
          {t("missing", { name: missing.name })}
        </span>
      )}
      {chips.map(({ id, name, colour }) => (
        <span
          key={`${id} ${name}`}
          className="value-chip"
          style={colourStyle(colour)}
          data-suggested={suggested.includes(id) || undefined}
          title={suggested.includes(id) ? t("suggestion", { name }) : name}
        >
          {name}
        </span>
      ))}
    </span>
  );
}
