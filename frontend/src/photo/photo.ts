import { useQuery } from "@tanstack/react-query";
import { type Api, ApiError, answer, queries, unreachable } from "../api/client";
import type { Box, Size } from "../geometry/points";

const SMALLEST_SIDE = 1500;
const RETRY_MS = 3000;

queries.setQueryDefaults(["photo"], { gcTime: 1000 });

/** A decoded photo, with copies at half, a quarter and so on, which are quick to draw small. */
export class Photo implements Size {
  readonly width: number;
  readonly height: number;

  constructor(
    readonly source: Api["Photo"],
    private readonly levels: [ImageBitmap, ...ImageBitmap[]],
  ) {
    ({ width: this.width, height: this.height } = levels[0]);
  }

  /** Draw a part of the photo into a part of a canvas. */
  draw(context: CanvasRenderingContext2D, from: Box, to: Box): void {
    const wanted = (to.width / from.width) * this.width;
    const level = this.levels.findLast((bitmap) => bitmap.width >= wanted) ?? this.levels[0];
    const [sx, sy] = [level.width / this.width, level.height / this.height];
    context.drawImage(
      level,
      from.x * sx,
      from.y * sy,
      from.width * sx,
      from.height * sy,
      to.x,
      to.y,
      to.width,
      to.height,
    );
  }
}

async function download(url: string) {
  const response = await fetch(url);
  if (!response.ok) return { response, error: await response.json().catch(() => undefined) };
  return { response, data: await response.blob() };
}

async function load(source: Api["Photo"]): Promise<Photo> {
  const file = await answer(download(source.url));
  // A captive portal's page.
  if (!file.type.startsWith("image/")) throw unreachable();
  let last = await createImageBitmap(file);
  const levels: [ImageBitmap, ...ImageBitmap[]] = [last];
  while (Math.max(last.width, last.height) > SMALLEST_SIDE) {
    last = await createImageBitmap(last, {
      resizeWidth: Math.ceil(last.width / 2),
      resizeHeight: Math.ceil(last.height / 2),
    });
    levels.push(last);
  }
  return new Photo(source, levels);
}

function keyOf({ key, url }: Api["Photo"]) {
  return ["photo", key, url];
}

/**
 * The photo, once it is decoded. It is kept for as long as a component asks for it.
 * When the photo gets a new URL, the copy on show stays until the new one is decoded or fails to load.
 */
export function usePhoto(source: Api["Photo"]) {
  return useQuery<Photo>({
    queryKey: keyOf(source),
    queryFn: () => load(source),
    // This keeps it from being fetched again when everything else is.
    staleTime: "static",
    placeholderData: (shown) =>
      shown?.source.key === source.key && !queries.getQueryState(keyOf(source))?.errorUpdateCount
        ? shown
        : undefined,
    refetchInterval: ({ state }) => state.error instanceof ApiError && state.error.passing && RETRY_MS,
  });
}

/** Show a photo whose blurs have changed, wherever it is open. */
export async function showPhoto(changed: Api["Photo"]): Promise<void> {
  const photo = await load(changed);
  queries.setQueriesData({ queryKey: ["photo", changed.key] }, photo);
  queries.setQueryData(keyOf(changed), photo);
}

/** Has a photo ready before it is shown. */
export function Preload({ photo }: { photo: Api["Photo"] }) {
  usePhoto(photo);
  return null;
}
