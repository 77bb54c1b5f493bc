import type { Api } from "../api/client";
import type { Photo } from "../photo/photo";
import type { Draft } from "./draft";
import type { TaskQueue } from "./queue";
import type { useSkip } from "./Skip";
import type { Frame } from "./Workbench";

/** What is open at one time: one task, or the several of a confirm sheet. */
export interface TaskProps {
  user: Api["User"];
  assignments: Api["Assignment"][];
  queue: TaskQueue;
  frame: Frame;
}

/** What an editor of one photo is given. */
export interface EditorProps {
  assignment: Api["Assignment"];
  photo: Photo;
  frame: Frame;
  draft: Draft;
  skip: ReturnType<typeof useSkip>;
  submit(labels: Api["Labels"]): void;
}
