import type { Api } from "../api/client";
import type { Photo } from "../photo/photo";
import type { Draft } from "./draft";
import type { useSkip } from "./Skip";
import type { Frame } from "./Workbench";

/** What each kind of editor is given for one task. */
export interface EditorProps {
  assignment: Api["Assignment"];
  photo: Photo;
  frame: Frame;
  draft: Draft;
  skip: ReturnType<typeof useSkip>;
  submit(labels: Api["LabelsRequest"]): void;
}
