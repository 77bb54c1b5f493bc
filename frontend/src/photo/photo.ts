import { useQuery } from "@tanstack/react-query";
import { type Api, ApiError, answer, api, queries } from "../api/client";
import type { Box, Point, Size } from "../geometry/points";
import { term } from "../language/terms";

const SMALLEST_SIDE = 1500;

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

async function load(source: Api["Photo"]): Promise<Photo> {
  const unreachable = () => new ApiError(0, { detail: term("offline"), code: "offline" });
  const response = await fetch(source.url).catch(() => Promise.reject(unreachable()));
  if (!response.ok)
    throw await response.json().then((body) => new ApiError(response.status, body), unreachable);
  let last = await createImageBitmap(await response.blob());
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

function photoQuery(source: Api["Photo"]) {
  // "static" keeps it from being fetched again when everything else is.
  return {
    queryKey: ["photo", source.key, source.url],
    queryFn: () => load(source),
    staleTime: "static",
    gcTime: 1000,
  } as const;
}

/** The photo, once it is decoded. It is kept for as long as a component asks for it. */
export function usePhoto(source: Api["Photo"]) {
  return useQuery(photoQuery(source));
}

/** Blur a part of the photo for everybody, and show that wherever the photo is open. */
export async function blur(
  { key }: Api["Photo"],
  cover: { kind: Api["CoverKind"]; points: Point[] },
): Promise<void> {
  const changed = await answer(
    api.POST("/api/photos/{key}/covers", { params: { path: { key } }, body: cover }),
  );
  queries.setQueriesData({ queryKey: ["photo", key] }, await load(changed));
}

/** Has a photo ready before it is shown. */
export function Preload({ photo }: { photo: Api["Photo"] }) {
  usePhoto(photo);
  return null;
}
