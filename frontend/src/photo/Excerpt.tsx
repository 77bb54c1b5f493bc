import "./photo.css";
import type { Api } from "../api/client";
import { bounds, type Point, type Size } from "../geometry/points";

/** Whole pixels around the box, with enough of the surroundings to see whether it cuts the text. */
function windowAround(points: Point[], image: Size) {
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
  /** Called once the pixels have arrived, or have failed to. */
  settled?(loaded: boolean): void;
}

/** A box with its surroundings, cut out by the server, so that the whole photo need not be fetched. */
export function Excerpt({ photo, points, settled }: Props) {
  const part = windowAround(points, photo);
  const query = Object.entries(part).map(([name, value]) => `&${name}=${value}`);
  return (
    <svg className="excerpt" viewBox={`${part.x} ${part.y} ${part.width} ${part.height}`} aria-hidden>
      <image
        href={photo.url.replace("/file?", "/crop?") + query.join("")}
        {...part}
        preserveAspectRatio="none"
        onLoad={(event) => {
          event.currentTarget.setAttribute("data-loaded", "");
          settled?.(true);
        }}
        onError={() => settled?.(false)}
      />
      <polygon points={points.join(" ")} />
      <polygon points={points.join(" ")} />
    </svg>
  );
}
