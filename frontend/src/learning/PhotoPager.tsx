import { Button, Group, Text } from "@mantine/core";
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
      <Button
        variant="default"
        flex="none"
        disabled={!cursors.length}
        onClick={() => onChange(cursors.slice(0, -1))}
      >
        {t("previous")}
      </Button>
      <Text truncate>{name}</Text>
      <Button
        variant="default"
        flex="none"
        disabled={!next}
        onClick={() => next && onChange([...cursors, next])}
      >
        {t("next")}
      </Button>
    </Group>
  );
}
