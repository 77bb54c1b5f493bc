import "./fields.css";
import type { Shortcut } from "../work/shortcuts";
import {
  type Field,
  isPicked,
  type Option,
  optionsOf,
  type Value,
  type Values,
  withOption,
} from "./definitions";
import { colourStyle } from "./ValueChips";

/** The lines, or the photo, whose fields are being set. */
export interface Target {
  of: readonly { fields: Values; suggested?: string[] | undefined }[];
  /** Set a field on each of them, to a value that may depend on its others. */
  set(field: Field, value: (values: Values) => Value | undefined): void;
}

/** Turn an option on, or off if all have it by a person's decision. So picking a suggestion confirms it. */
function pick(option: Option, { of, set }: Target): void {
  const { field } = option;
  const decided = of.every(
    ({ fields, suggested }) => isPicked(option, fields) && !suggested?.includes(field.id),
  );
  // A required choice is changed, never cleared, so that a key pressed twice does no harm.
  const on = !decided || (field.required && field.type === "choice");
  if (of.length) set(field, (values) => withOption(option, values, on));
}

/** Return the keys of the fields. That of a text field moves the caret to it. */
export function fieldShortcuts(fields: Field[], target: Target): Shortcut[] {
  const focus = ({ id }: Field) =>
    document.querySelector<HTMLElement>(`[data-field="${CSS.escape(id)}"]`)?.focus();
  const all = fields.flatMap((field) =>
    field.type === "text"
      ? [{ keys: [field.key], label: field.name, run: () => focus(field) }]
      : optionsOf(field).map((option) => ({
          keys: [option.key],
          label: `${field.name}: ${option.name}`,
          run: () => pick(option, target),
        })),
  );
  return all.filter(({ keys }) => keys[0]);
}

/** A row of buttons, or a text box, for each field. */
export function FieldInputs({
  fields,
  target,
  keys = true,
}: {
  fields: Field[];
  target: Target;
  keys?: boolean;
}) {
  const { of, set } = target;
  return fields.map((field) => {
    const texts = new Set(of.map((one) => one.fields[field.id] ?? ""));
    return (
      <fieldset
        key={field.id}
        className="field-inputs"
        aria-label={field.type === "text" ? undefined : field.name}
        disabled={!of.length}
      >
        <span aria-hidden>
          {field.name}
          {field.required && "*"}
        </span>
        {field.type === "text" && (
          <input
            aria-label={field.name}
            data-field={field.id}
            maxLength={500}
            autoComplete="off"
            value={texts.size === 1 ? String([...texts][0]) : ""}
            onChange={({ target: { value } }) => set(field, () => value)}
          />
        )}
        {optionsOf(field).map((option) => {
          const pressed = of.length > 0 && of.every((one) => isPicked(option, one.fields));
          return (
            <button
              key={`${option.value}`}
              type="button"
              className="field-option"
              style={colourStyle(option.colour)}
              aria-pressed={pressed}
              data-suggested={(pressed && of.some((one) => one.suggested?.includes(field.id))) || undefined}
              // The caret stays in its line's text.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(option, target)}
            >
              {keys && option.key && <kbd aria-hidden>{option.key}</kbd>}
              {option.name}
            </button>
          );
        })}
      </fieldset>
    );
  });
}
