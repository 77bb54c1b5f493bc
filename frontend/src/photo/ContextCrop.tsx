import "./photo.css";
import type { Api } from "../api/client";
import { bounds, type Point, type Size } from "../geometry/points";

/** Return the box's bounds in whole pixels, with enough margin to see whether the box cuts off text. */
function paddedBounds(points: Point[], image: Size) {
  const box = bounds(points);
  const margin = 0.45 * Math.min(box.width, box.height) + 4;
  const [x, y] = [Math.max(0, Math.floor(box.x - margin)), Math.max(0, Math.floor(box.y - margin))];
  const right = Math.min(image.width, Math.ceil(box.x + box.width + margin));
  return {
    x,
    y,
    width: right - x,
    height: Math.min(image.height, Math.ceil(box.y + box.height + margin)) - y,
  };
}

interface Props {
  photo: Api["Photo"];
  points: Point[];
  /** Called once the image has loaded or failed to load. */
  onSettled?(loaded: boolean): void;
}

/** A box with its surroundings, cropped by the server so that the whole photo need not be downloaded. */
export function ContextCrop({ photo, points, onSettled }: Props) {
  const part = paddedBounds(points, photo);
  const query = Object.entries(part).map(([name, value]) => `&${name}=${value}`);
  return (
    <svg className="excerpt" viewBox={`${part.x} ${part.y} ${part.width} ${part.height}`} aria-hidden>
      <image
        href={photo.url.replace("/file?", "/crop?") + query.join("")}
        {...part}
        preserveAspectRatio="none"
        onLoad={(event) => {
          event.currentTarget.setAttribute("data-loaded", "");
          onSettled?.(true);
        }}
        onError={() => onSettled?.(false)}
      />
      <polygon points={points.join(" ")} />
      <polygon points={points.join(" ")} />
    </svg>
  );
}
