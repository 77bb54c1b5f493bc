/** A project's fields, and the values that lines and photos have for them. */

import { useMemo } from "react";
import { useRoute } from "wouter";
import type { Api } from "../api/client";
import { useProject } from "../projects/queries";
import { t } from "./messages";

export type Values = NonNullable<Api["Line"]["fields"]>;
export type Value = Values[string];
/** As the server stores them, with all their properties. */
export type Choice = Required<Api["FieldChoice"]>;
export type Field = Required<Omit<Api["FieldDefinition"], "choices">> & { choices: Choice[] };

export interface FieldSet {
  /** With the retired ones, whose values are still shown. */
  all: Field[];
  ofLines: Field[];
  ofPhotos: Field[];
  signs: boolean;
}

/** Stands for a line's sign among the ids of its fields. */
export const SIGN = "sign";

export function fieldSetOf(project?: Pick<Api["Project"], "fields" | "signs">): FieldSet {
  const all = (project?.fields ?? []) as Field[];
  const inUse = (scope: Field["scope"]) => all.filter((field) => field.scope === scope && !field.retired);
  return { all, ofLines: inUse("line"), ofPhotos: inUse("photo"), signs: !!project?.signs };
}

/** Return the fields of the project whose page this is. */
export function useFieldSet(): FieldSet {
  const [, route] = useRoute("/projects/:id/*?");
  const { fields, signs } = useProject(Number(route?.id)).data ?? {};
  return useMemo(() => fieldSetOf({ fields, signs }), [fields, signs]);
}

export function hasChoices({ type }: Pick<Field, "type">): boolean {
  return type === "choice" || type === "choices";
}

export function isEmpty(value: Value | null | undefined): boolean {
  return value == null || (typeof value !== "boolean" && !String(value).trim());
}

export function withValue(values: Values, id: string, value: Value | undefined): Values {
  const { [id]: _earlier, ...others } = values;
  return value === undefined || (typeof value !== "boolean" && !value.length)
    ? others
    : { ...others, [id]: value };
}

export function firstMissing(fields: Field[], values: Values): Field | undefined {
  return fields.find(({ id, required }) => required && isEmpty(values[id]));
}

export function sameValues(a: Values = {}, b: Values = {}): boolean {
  return valuesKey(a) === valuesKey(b);
}

/** Return a key that is equal for values that the server stores alike. */
export function valuesKey(values: Values = {}): string {
  const filled = Object.entries(values).filter(([, value]) => !isEmpty(value));
  const plain = (value: Value) => (Array.isArray(value) ? value.toSorted() : String(value).trim());
  return JSON.stringify(filled.map(([id, value]) => [id, plain(value)]).sort());
}

/** What can be picked for a field, by a key or a button. */
export interface Option {
  field: Field;
  value: string | boolean;
  name: string;
  key: string;
  colour: string;
}

export function optionsOf(field: Field): Option[] {
  const { key, colour } = field;
  if (field.type === "flag")
    return [
      { field, value: true, name: t("yes"), key, colour },
      { field, value: false, name: t("no"), key: "", colour },
    ];
  return field.choices.filter(({ retired }) => !retired).map((one) => ({ ...one, field, value: one.id }));
}

export function isPicked({ field, value }: Option, values: Values): boolean {
  const now = values[field.id];
  return Array.isArray(now) ? now.includes(value as string) : now === value;
}

/** Return a field's value once an option is turned on or off. */
export function withOption({ field, value }: Option, values: Values, on: boolean): Value | undefined {
  if (field.type === "flag" && value && !on) return false;
  if (field.type !== "choices") return on ? value : undefined;
  const others = ((values[field.id] ?? []) as string[]).filter((id) => id !== value);
  return on ? [...others, value as string] : others;
}

/** Return a name and a colour for each of the values, in the order of their fields. */
export function describeValues(fields: Field[], values: Values = {}) {
  return fields.flatMap((field) => {
    const { id, name, colour, choices } = field;
    const value = values[id];
    if (value === undefined || isEmpty(value)) return [];
    if (hasChoices(field))
      return choices.filter((one) => [value].flat().includes(one.id)).map((one) => ({ ...one, id }));
    return [{ id, colour, name: value === true ? name : `${name}: ${value || t("no")}` }];
  });
}

/** Return a field's values as the counts and the filters give them. */
export function countedValues(field: Field): string[] {
  if (hasChoices(field)) return field.choices.map(({ id }) => id);
  return field.type === "flag" ? ["true", "false"] : ["filled"];
}

/** Name a value as the counts and the filters give it. */
export function valueName(field: Field, value: string): string {
  if (field.type === "text") return t("filled");
  if (field.type === "flag") return t(value === "true" ? "yes" : "no");
  return field.choices.find(({ id }) => id === value)?.name ?? value;
}

/** Return the fields and sign of two lines that become one. A decision beats a suggestion, and else the first. */
export function mergedDescription(first: Api["Described"], second: Api["Described"]) {
  const hasDecided = ({ fields = {}, sign, suggested }: Api["Described"], id: string) =>
    !suggested?.includes(id) && (id === SIGN ? !!sign : id in fields);
  const takesSecond = (id: string) => hasDecided(second, id) && !hasDecided(first, id);
  const taken = Object.entries(second.fields ?? {}).filter(([id]) => takesSecond(id));
  return {
    fields: { ...first.fields, ...Object.fromEntries(taken) },
    sign: (takesSecond(SIGN) ? second : first).sign ?? null,
    suggested: first.suggested?.filter((id) => !takesSecond(id)),
  };
}
