import type { SubmitEvent } from "react";

/** A form's submit handler, given its fields by name. */
export function withFields(handle: (field: (name: string) => string) => void) {
  return (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    handle((name) => String(fields.get(name) ?? ""));
  };
}
