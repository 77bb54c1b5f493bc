/** Changes made in the Lines view. They outlive their rows, and are sent until the server has answered. */

import { type Api, ApiError, api, queryClient, unwrap } from "../api/client";
import { Observable } from "../shell/observable";

type Line = Api["FoundLine"];
type Changes = Api["PatchedLineChangeRequest"];

const RETRY_MS = 3000;
const TIMEOUT_MS = 20_000;

export class LineEdit extends Observable {
  /** What is in the text field, and not handed over for saving yet. */
  typed: string | null = null;
  unsent: Changes | null = null;
  error: Error | null = null;
  sending = false;
  saved = false;

  constructor(
    public line: Line,
    readonly list: string,
  ) {
    super();
  }

  get text(): string {
    return this.typed ?? this.unsent?.text ?? this.line.text;
  }

  get isUnsaved(): boolean {
    return this.unsent !== null || this.text !== this.line.text;
  }

  get isConflict(): boolean {
    return this.error instanceof ApiError && this.error.body.code === "changed";
  }

  type(text: string): void {
    [this.typed, this.saved] = [text, false];
    open.add(this);
    this.notify();
  }

  /** Save what has been typed, and these further changes. */
  save(changes: Changes = {}): void {
    const retyped = this.typed !== null && this.typed !== (this.unsent?.text ?? this.line.text);
    const fields = changes.fields && { fields: { ...this.unsent?.fields, ...changes.fields } };
    const added = { ...(retyped && { text: this.text }), ...changes, ...fields };
    this.typed = null;
    if (!Object.keys(added).length) return;
    const { illegible, ...earlier } = this.unsent ?? {};
    // Typing makes a line legible, whatever was asked before.
    this.unsent = { ...earlier, ...(illegible !== undefined && !added.text && { illegible }), ...added };
    open.add(this);
    void this.send();
  }

  /** Drop what is not saved. After a conflict, the line shows the other person's version. */
  revert(): void {
    const refresh = this.isConflict;
    [this.typed, this.error] = [null, null];
    if (!this.sending) this.unsent = null;
    if (refresh) this.save({ overwrite: true });
    this.notify();
  }

  async send(): Promise<void> {
    const body = this.unsent;
    if (this.sending || !body) return this.notify();
    this.sending = true;
    this.notify();
    try {
      const path = { label_id: this.line.annotation, position: this.line.line };
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      this.line = await unwrap(
        api.PATCH("/api/labels/{label_id}/lines/{position}", { params: { path }, body, signal }),
      );
      [this.error, this.saved] = [null, true];
      if (this.unsent === body) this.unsent = null;
      void queryClient.invalidateQueries({ queryKey: ["line-checks"], refetchType: "none" });
    } catch (error) {
      this.error = error as Error;
    }
    this.sending = false;
    if (this.error instanceof ApiError && !this.error.retryable && this.unsent === body) this.notify();
    else if (this.error) {
      setTimeout(() => this.send(), RETRY_MS);
      this.notify();
    } else void this.send();
  }
}

const open = new Set<LineEdit>();

export function rowKey({ photo, line, height }: Line): string {
  // A keyword, which has no height, is another row than the photo's line at its index.
  return `${photo}:${line}:${height > 0}`;
}

/** Return the changes in one project's lines of one kind that the server doesn't have yet. */
export function unsavedEdits(list?: string): LineEdit[] {
  for (const edit of open) if (!edit.isUnsaved) open.delete(edit);
  return [...open].filter((edit) => !list || edit.list === list);
}

/** Return the edit of a line that a search has found: an unsaved one, or else a new one. */
export function editOf(found: Line, list: string): LineEdit {
  return unsavedEdits(list).find(({ line }) => rowKey(line) === rowKey(found)) ?? new LineEdit(found, list);
}

window.addEventListener("beforeunload", (event) => unsavedEdits().length && event.preventDefault());
