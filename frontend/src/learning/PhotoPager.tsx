import { ActionIcon, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { t } from "./messages";

interface Props {
  name: string | undefined;
  /** The cursors of the pages so far. The last is that of the photo shown. */
  cursors: number[];
  next: number | null | undefined;
  onChange(cursors: number[]): void;
}

export function PhotoPager({ name, cursors, next, onChange }: Props) {
  return (
    <Group justify="space-between" wrap="nowrap">
      <ActionIcon
        variant="default"
        size="input-sm"
        aria-label={t("previous")}
        title={t("previous")}
        disabled={!cursors.length}
        onClick={() => onChange(cursors.slice(0, -1))}
      >
        <IconChevronLeft size={20} />
      </ActionIcon>
      <Text truncate>{name}</Text>
      <ActionIcon
        variant="default"
        size="input-sm"
        aria-label={t("next")}
        title={t("next")}
        disabled={!next}
        onClick={() => next && onChange([...cursors, next])}
      >
        <IconChevronRight size={20} />
      </ActionIcon>
    </Group>
  );
}
