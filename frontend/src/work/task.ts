import type { Api } from "../api/client";
import type { Photo } from "../photo/photo";
import type { Draft } from "./draft";
import type { LayoutProps } from "./EditorLayout";
import type { TaskQueue } from "./queue";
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
  assignment: Api["Assignment"];
  photo: Photo;
  layout: LayoutProps;
  draft: Draft;
  skip: ReturnType<typeof useSkip>;
  submit(labels: Api["Labels"]): void;
}
