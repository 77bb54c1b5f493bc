import { Button, Text } from "@mantine/core";
import type { Api } from "../api/client";
import type { Point } from "../geometry/points";
import { ContextCrop } from "../photo/ContextCrop";
import { t } from "./messages";

export type CropState = "loading" | "shown" | "failed";

interface Props {
  photo: Api["Photo"];
  box: Api["Box"];
  remark: string;
  crop: CropState;
  setCrop(state: CropState): void;
  skipped: boolean;
  toggleSkip(): void;
  toggle(): void;
}

export function MatchCard({ photo, box, remark, crop, setCrop, skipped, toggleSkip, toggle }: Props) {
  const failed = crop === "failed";
  const wrong = !box.right && !skipped;
  return (
    <li data-skipped={skipped || undefined}>
      <button
        type="button"
        className="match"
        aria-pressed={wrong}
        onClick={skipped ? toggleSkip : failed ? () => setCrop("loading") : toggle}
      >
        {failed ? (
          <span className="match-failed">{t("failed")}</span>
        ) : (
          <ContextCrop
            photo={photo}
            points={(box.points ?? []) as Point[]}
            onSettled={(loaded) => setCrop(loaded ? "shown" : "failed")}
          />
        )}
        <span className="match-text">{box.text}</span>
        {box.other_form && <span className="match-caution">{t("otherForm")}</span>}
        {wrong && <span className="match-verdict">{t("wrong")}</span>}
      </button>
      <Button
        className="match-skip"
        size="compact-sm"
        variant={skipped ? "filled" : "subtle"}
        color="dark"
        fw={500}
        aria-label={t("skipOf", { text: box.text })}
        aria-pressed={skipped}
        tabIndex={-1}
        title={`${t("skipDoes")} (P)`}
        onClick={toggleSkip}
      >
        {t("skip")}
      </Button>
      {remark && (
        <Text size="sm" c="var(--wrong)" mt={4} style={{ overflowWrap: "anywhere" }}>
          {remark}
        </Text>
      )}
    </li>
  );
}
