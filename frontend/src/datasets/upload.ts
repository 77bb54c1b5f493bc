import { type Api, ApiError, answer, api, inProject } from "../api/client";

export interface Picked {
  file: File;
  path: string;
}

const FILES_A_REQUEST = 50;
const BYTES_A_REQUEST = 32 * 2 ** 20;
const TRIES = 4;

export function batches(picked: Picked[]): Picked[][] {
  const all: Picked[][] = [];
  let bytes = 0;
  for (const one of picked) {
    const last = all.at(-1);
    bytes += one.file.size;
    if (last && last.length < FILES_A_REQUEST && bytes <= BYTES_A_REQUEST) last.push(one);
    else {
      all.push([one]);
      bytes = one.file.size;
    }
  }
  return all;
}

export function asForm(files: Picked[]) {
  const form = new FormData();
  for (const { file, path } of files) {
    form.append("files", file);
    form.append("paths", path);
  }
  return { body: { files: [] }, bodySerializer: () => form };
}

/** Files on their way to one import. What has arrived is not sent again, after a failure or for a preview. */
export class Upload {
  private id: number | undefined;
  private readonly sent = new Set<Picked>();

  constructor(private readonly projectId: number) {}

  async send(
    step: "preview" | "import",
    picked: Picked[],
    options: Api["ImportOptionsRequest"],
    onSent: (files: number) => void,
  ): Promise<Api["Job"]> {
    this.id ??= (await answer(api.POST("/api/projects/{project_id}/uploads", inProject(this.projectId)))).id;
    const params = { path: { upload_id: this.id } };
    for (const batch of batches(picked.filter((one) => !this.sent.has(one)))) {
      await persistently(() =>
        answer(api.POST("/api/uploads/{upload_id}/files", { params, ...asForm(batch) })),
      );
      for (const one of batch) this.sent.add(one);
      onSent(this.sent.size);
    }
    return persistently(() =>
      answer(api.POST(`/api/uploads/{upload_id}/${step}`, { params, body: options })),
    );
  }
}

export async function persistently<Result>(send: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if (tries === TRIES || !(error instanceof ApiError && error.passing)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** tries));
    }
  }
}

/** Dropped files, and all that dropped folders hold. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  return (await Promise.all(entries.map((entry) => (entry ? filesBelow(entry) : [])))).flat();
}

async function filesBelow(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.map(filesBelow))));
  }
}
