import { Text } from "@mantine/core";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { Excerpt } from "../photo/Excerpt";
import { t } from "./words";

interface Props {
  photo: Api["Photo"];
  box: Api["Box"];
  remark: string;
  toggle(): void;
}

export function Match({ photo, box, remark, toggle }: Props) {
  return (
    <li>
      <button type="button" className="match" aria-pressed={!box.right} onClick={toggle}>
        <Excerpt photo={photo} points={(box.points ?? []) as Point[]} />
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
