import { type Api, ApiError, api, projectParams, unwrap } from "../api/client";

export interface PickedFile {
  file: File;
  path: string;
}

const MAX_FILES_PER_REQUEST = 50;
const MAX_BYTES_PER_REQUEST = 32 * 2 ** 20;
const MAX_ATTEMPTS = 4;

export function splitIntoBatches(picked: PickedFile[]): PickedFile[][] {
  const all: PickedFile[][] = [];
  let bytes = 0;
  for (const one of picked) {
    const last = all.at(-1);
    bytes += one.file.size;
    if (last && last.length < MAX_FILES_PER_REQUEST && bytes <= MAX_BYTES_PER_REQUEST) last.push(one);
    else {
      all.push([one]);
      bytes = one.file.size;
    }
  }
  return all;
}

export function asMultipart(files: PickedFile[]) {
  const form = new FormData();
  for (const { file, path } of files) {
    form.append("files", file);
    form.append("paths", path);
  }
  return { body: { files: [] }, bodySerializer: () => form };
}

/** The upload of files for one import. Files that have arrived are not sent again after a failure or a preview. */
export class Upload {
  private id: number | undefined;
  private readonly sent = new Set<PickedFile>();

  constructor(private readonly projectId: number) {}

  async send(
    step: "preview" | "import",
    picked: PickedFile[],
    options: Api["ImportOptionsRequest"],
    onSent: (files: number) => void,
  ): Promise<Api["Job"]> {
    this.id ??= (
      await unwrap(api.POST("/api/projects/{project_id}/uploads", projectParams(this.projectId)))
    ).id;
    const params = { path: { upload_id: this.id } };
    for (const batch of splitIntoBatches(picked.filter((one) => !this.sent.has(one)))) {
      await withRetries(() =>
        unwrap(api.POST("/api/uploads/{upload_id}/files", { params, ...asMultipart(batch) })),
      );
      for (const one of batch) this.sent.add(one);
      onSent(this.sent.size);
    }
    return withRetries(() => unwrap(api.POST(`/api/uploads/{upload_id}/${step}`, { params, body: options })));
  }
}

export async function withRetries<Result>(send: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !(error instanceof ApiError && error.retryable)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** attempt));
    }
  }
}

/** List the dropped files, including all files inside dropped folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  return (await Promise.all(entries.map((entry) => (entry ? listFilesRecursively(entry) : [])))).flat();
}

async function listFilesRecursively(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.map(listFilesRecursively))));
  }
}
