import { useQuery } from "@tanstack/react-query";
import { type Api, ApiError } from "../api/client";
import type { Box, Size } from "../geometry/points";
import { term } from "../language/terms";

const SMALLEST_SIDE = 1500;

/** A decoded photo, with copies at half, a quarter and so on, which are quick to draw small. */
export class Photo implements Size {
  readonly width: number;
  readonly height: number;

  constructor(private readonly levels: [ImageBitmap, ...ImageBitmap[]]) {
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

async function load(url: string): Promise<Photo> {
  const unreachable = () => new ApiError(0, { detail: term("offline"), code: "offline" });
  const response = await fetch(url).catch(() => Promise.reject(unreachable()));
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
  return new Photo(levels);
}

function photoQuery({ url }: Api["Photo"]) {
  // "static" keeps it from being fetched again when everything else is.
  return { queryKey: ["photo", url], queryFn: () => load(url), staleTime: "static", gcTime: 1000 } as const;
}

/** The photo, once it is decoded. It is kept for as long as a component asks for it. */
export function usePhoto(source: Api["Photo"]) {
  return useQuery(photoQuery(source));
}

/** Has a photo ready before it is shown. */
export function Preload({ photo }: { photo: Api["Photo"] }) {
  usePhoto(photo);
  return null;
}
