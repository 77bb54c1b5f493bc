import type { SubmitEvent } from "react";

/** Make a form's submit handler from a function that reads the fields by name. */
export function onSubmitFields(handle: (field: (name: string) => string) => void) {
  return (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    handle((name) => String(fields.get(name) ?? ""));
  };
}
