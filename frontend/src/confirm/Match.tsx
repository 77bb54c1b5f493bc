import { Text } from "@mantine/core";
import type { Api } from "../api/client";
import { bounds, type Point, type Size } from "../geometry/points";
import { t } from "./words";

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
  box: Api["Box"];
  remark: string;
  toggle(): void;
}

export function Match({ photo, box, remark, toggle }: Props) {
  const points = (box.points ?? []) as Point[];
  const part = windowAround(points, photo);
  const query = Object.entries(part).map(([name, value]) => `&${name}=${value}`);
  return (
    <li>
      <button type="button" className="match" aria-pressed={!box.right} onClick={toggle}>
        <svg viewBox={`${part.x} ${part.y} ${part.width} ${part.height}`} aria-hidden>
          <image
            href={photo.url.replace("/file?", "/crop?") + query.join("")}
            {...part}
            preserveAspectRatio="none"
            onLoad={(event) => event.currentTarget.setAttribute("data-loaded", "")}
          />
          <polygon points={points.join(" ")} />
          <polygon points={points.join(" ")} />
        </svg>
        <span className="match-text">{box.text}</span>
        {box.other_form && <span className="match-caution">{t("otherForm")}</span>}
        {!box.right && <span className="match-verdict">{t("wrong")}</span>}
      </button>
      {remark && (
        <Text size="sm" c="var(--wrong)" mt={4}>
          {remark}
        </Text>
      )}
    </li>
  );
}
