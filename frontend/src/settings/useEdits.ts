import { useState } from "react";
import { type Api, ApiError, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";

type Project = Api["Project"];
export type Setting = Exclude<keyof Project, "id" | "role">;
type Value = string | boolean;

interface Edit {
  typed: Value;
  /** The saved value that the person saw when they began to change it. */
  seen: Project[Setting];
}

function shown(saved: Project[Setting]): Value {
  return typeof saved === "boolean" ? saved : String(saved ?? "");
}

function sent(name: Setting, typed: Value): Value | null {
  if (name === "currency") return String(typed).toUpperCase();
  return name === "budget" ? String(typed).trim() || null : typed;
}

/**
 * The settings as the form shows them: the saved ones, under what the person has typed. Only what was typed is
 * saved, and not over somebody else's change to the same setting until the person has been told of it.
 */
export function useEdits(project: Project) {
  const [edits, setEdits] = useState<ReadonlyMap<Setting, Edit>>(new Map());
  const save = useChange(
    async (saving: ReadonlyMap<Setting, Edit>) => {
      const body = {
        ...Object.fromEntries([...saving].map(([name, { typed }]) => [name, sent(name, typed)])),
        expected: Object.fromEntries([...saving].map(([name, { seen }]) => [name, seen])),
      };
      return {
        saving,
        saved: await answer(api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body })),
      };
    },
    // What was typed while the request was under way stays.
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
    /** The edited settings that somebody else has changed too, once a save was refused for that. */
    conflicts,
    value: (name: Setting) => edits.get(name)?.typed ?? shown(project[name]),
    edit(name: Setting, typed: Value) {
      const next = new Map(edits);
      if (typed === shown(project[name])) next.delete(name);
      else next.set(name, { typed, seen: (edits.get(name) ?? { seen: project[name] }).seen });
      setEdits(next);
      if (save.isSuccess) save.reset();
    },
    submit() {
      const informed = new Map(
        [...edits].map(([name, edit]) => [
          name,
          conflicts.includes(name) ? { ...edit, seen: project[name] } : edit,
        ]),
      );
      setEdits(informed);
      save.mutate(informed);
    },
  };
}
