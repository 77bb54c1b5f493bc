import { useState } from "react";
import { type Api, ApiError, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";

type Project = Api["Project"];
export type Setting = Exclude<
  keyof Project,
  "id" | "role" | "pretrained_model" | "fields" | "signs" | "archived_at" | "deleting"
>;
type Value = string | boolean;

interface Edit {
  typed: Value;
  /** The saved value at the time that the user began to edit it. */
  seen: Project[Setting];
}

function toFormValue(saved: Project[Setting]): Value {
  return typeof saved === "boolean" ? saved : String(saved ?? "");
}

function toRequestValue(name: Setting, typed: Value): Value | null {
  if (name === "currency") return String(typed).toUpperCase();
  return name === "budget" ? String(typed).trim() || null : typed;
}

/**
 * The settings form's state: the saved values, overlaid with the user's edits. Only edits are sent, and they
 * overwrite somebody else's change to the same setting only after the user has been told of it.
 */
export function useSettingsForm(project: Project) {
  const [edits, setEdits] = useState<ReadonlyMap<Setting, Edit>>(new Map());
  const save = useRefreshingMutation(
    async (saving: ReadonlyMap<Setting, Edit>) => {
      const body = {
        ...Object.fromEntries([...saving].map(([name, { typed }]) => [name, toRequestValue(name, typed)])),
        expected: Object.fromEntries([...saving].map(([name, { seen }]) => [name, seen])),
      };
      return {
        saving,
        saved: await unwrap(api.PATCH("/api/projects/{project_id}", { ...projectParams(project.id), body })),
      };
    },
    // Keep edits that were made while the request was in flight.
    ({ saving, saved }) =>
      setEdits((now) => {
        const later = [...now].filter(([name, edit]) => saving.get(name) !== edit);
        return new Map(
          later.map(([name, edit]) => [name, saving.has(name) ? { ...edit, seen: saved[name] } : edit]),
        );
      }),
  );
  const refused = save.error instanceof ApiError && save.error.body.code === "changed";
  const conflicts = refused
    ? [...edits].filter(([name, { seen }]) => project[name] !== seen).map(([name]) => name)
    : [];
  return {
    save,
    /** After a save was refused for a conflict, the edited settings that somebody else has changed too. */
    conflicts,
    value: (name: Setting) => edits.get(name)?.typed ?? toFormValue(project[name]),
    edit(name: Setting, typed: Value) {
      const next = new Map(edits);
      if (typed === toFormValue(project[name])) next.delete(name);
      else next.set(name, { typed, seen: (edits.get(name) ?? { seen: project[name] }).seen });
      setEdits(next);
      if (save.isSuccess) save.reset();
    },
    submit() {
      const rebased = new Map(
        [...edits].map(([name, edit]) => [
          name,
          conflicts.includes(name) ? { ...edit, seen: project[name] } : edit,
        ]),
      );
      setEdits(rebased);
      save.mutate(rebased);
    },
  };
}
