import { Badge, Checkbox, Group, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { term } from "../i18n/terms";
import { t } from "./messages";

const COLOURS = { to_label: "gray", rework: "yellow", in_review: "blue", accepted: "jade" };

export interface PhotoRow {
  card: Api["Card"];
  selected: boolean;
  onToggle(): void;
  onOpen(): void;
}

export function PhotoCard({ card, selected, onToggle, onOpen }: PhotoRow) {
  return (
    <li data-selected={selected || undefined}>
      <button type="button" onClick={onOpen}>
        <img src={card.thumbnail} alt={card.path} loading="lazy" />
        <svg viewBox={`0 0 ${card.width} ${card.height}`} preserveAspectRatio="xMidYMid slice" aria-hidden>
          <path d={card.outlines.map((points) => `M${points.join(" ")}Z`).join("")} />
        </svg>
      </button>
      <Checkbox
        className="gallery-select"
        aria-label={t("select", { name: card.path })}
        checked={selected}
        onChange={onToggle}
      />
      <Group justify="space-between" wrap="nowrap" gap={4} px={8} pt={6}>
        <Text size="xs" truncate="start" title={card.path}>
          <bdi>{card.path}</bdi>
        </Text>
        <Text size="xs" c="dimmed" flex="none">
          {card.split && term(card.split)}
        </Text>
      </Group>
      <Group gap={4} p={8} pt={4} mih={30}>
        <PhotoBadges card={card} />
      </Group>
    </li>
  );
}

export function PhotoBadges({ card }: { card: Api["Card"] }) {
  return (
    <>
      {(["full", "weak", "confirm"] as const).map((kind) => {
        const standing = card[kind];
        return (
          standing && (
            <Badge key={kind} size="sm" variant="light" color={COLOURS[standing]}>
              {t(`${kind}Badge`, { standing: term(standing) })}
            </Badge>
          )
        );
      })}
      {card.privacy === "waiting" && (
        <Badge size="sm" variant="light" color="red">
          {t("blurringBadge")}
        </Badge>
      )}
      {card.tags.map((tag) => (
        <Badge key={tag} size="sm" variant="default">
          {tag}
        </Badge>
      ))}
    </>
  );
}
