import type { Api } from "../api/client";
import type { Photo } from "../photo/photo";
import type { Draft } from "./draft";
import type { LayoutProps } from "./EditorLayout";
import type { TaskQueue } from "./queue";
import type { Subject } from "./subject";
import type { useSkip } from "./useSkip";

/** The props of a screen for the open tasks: one task, or a batch of confirm tasks. */
export interface TaskProps {
  user: Api["User"];
  assignments: Api["Assignment"][];
  queue: TaskQueue;
  layout: LayoutProps;
}

/** The props of an editor for one photo. */
export interface EditorProps {
  assignment: Pick<
    Api["Assignment"],
    "photo" | "round" | "began_from" | "returned" | "faults" | "hints" | "sent_back"
  >;
  subject: Subject;
  photo: Photo;
  layout: LayoutProps;
  draft: Pick<Draft, "currentLabels" | "edited" | "update">;
  /** The way to leave without submitting. */
  skip: Omit<ReturnType<typeof useSkip>, "pin"> & Partial<ReturnType<typeof useSkip>>;
  /** The index of the line to select at first. */
  firstLine?: number | undefined;
  submitLabel?: string;
  submit(labels: Api["Labels"]): void;
}
