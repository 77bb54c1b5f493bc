import { Text } from "@mantine/core";
import { defineMessages } from "../i18n/i18n";

const t = defineMessages({ about: ["The photo's id, to quote to an admin", "照片编号，可告知管理员"] });

export function shortId(photoKey: string): string {
  return photoKey.slice(0, 8);
}

/** A photo's short id. One click selects it. */
export function ShortId({ photoKey }: { photoKey: string }) {
  return (
    <Text
      span
      className="short-id"
      size="xs"
      c="dimmed"
      ff="monospace"
      title={t("about")}
      style={{ userSelect: "all" }}
    >
      {shortId(photoKey)}
    </Text>
  );
}
