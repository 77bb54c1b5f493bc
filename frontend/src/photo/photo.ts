import { useQuery } from "@tanstack/react-query";
import { type Api, ApiError, networkError, queryClient, unwrap } from "../api/client";
import type { Box, Size } from "../geometry/points";

const MAX_SMALLEST_LEVEL_SIDE = 1500;
const RETRY_MS = 3000;

queryClient.setQueryDefaults(["photo"], { gcTime: 1000 });

/** A decoded photo with an image pyramid (1/2, 1/4 and so on), for fast drawing when zoomed out. */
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
  const file = await unwrap(download(source.url));
  // Anything else is a captive portal's page.
  if (!file.type.startsWith("image/")) throw networkError();
  let last = await createImageBitmap(file);
  const levels: [ImageBitmap, ...ImageBitmap[]] = [last];
  while (Math.max(last.width, last.height) > MAX_SMALLEST_LEVEL_SIDE) {
    last = await createImageBitmap(last, {
      resizeWidth: Math.ceil(last.width / 2),
      resizeHeight: Math.ceil(last.height / 2),
    });
    levels.push(last);
  }
  return new Photo(source, levels);
}

function queryKeyOf({ key, url }: Api["Photo"]) {
  return ["photo", key, url];
}

/**
 * Load and decode a photo, and cache it while a component uses it. When its URL changes, the previous image
 * stays on screen until the new one is decoded or fails to load.
 */
export function usePhoto(source: Api["Photo"]) {
  return useQuery<Photo>({
    queryKey: queryKeyOf(source),
    queryFn: () => load(source),
    // Exempts it from `invalidateQueries`.
    staleTime: "static",
    placeholderData: (shown) =>
      shown?.source.key === source.key && !queryClient.getQueryState(queryKeyOf(source))?.errorUpdateCount
        ? shown
        : undefined,
    refetchInterval: ({ state }) => state.error instanceof ApiError && state.error.retryable && RETRY_MS,
  });
}

/** Load a photo whose blurs have changed, and replace it wherever it is displayed. */
export async function replaceCachedPhoto(changed: Api["Photo"]): Promise<void> {
  const photo = await load(changed);
  queryClient.setQueriesData({ queryKey: ["photo", changed.key] }, photo);
  queryClient.setQueryData(queryKeyOf(changed), photo);
}

/** Loads and decodes a photo before it is shown. */
export function Preload({ photo }: { photo: Api["Photo"] }) {
  usePhoto(photo);
  return null;
}
