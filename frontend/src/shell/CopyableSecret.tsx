import { Button, Code, Group, Text } from "@mantine/core";
import { useRef, useState } from "react";
import { defineMessages } from "../i18n/i18n";

const t = defineMessages({
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  copyManually: [
    "The browser would not copy it. It is selected: copy it yourself.",
    "浏览器不允许复制。内容已选中，请手动复制。",
  ],
});

/** Copies an element's text. Pages served over plain http have no `navigator.clipboard`. */
async function copy(element: HTMLElement): Promise<boolean> {
  getSelection()?.selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A link or token that the server shows only once. */
export function CopyableSecret({ value, note }: { value: string; note: string }) {
  const code = useRef<HTMLElement>(null);
  const [attempt, setAttempt] = useState<{ value: string; worked: boolean }>();
  const worked = attempt?.value === value ? attempt.worked : undefined;
  return (
    <div>
      <Group wrap="nowrap" gap="xs">
        <Code ref={code} fz="sm" p={8} style={{ overflowWrap: "anywhere", userSelect: "all" }}>
          {value}
        </Code>
        <Button
          variant="light"
          data-autofocus
          style={{ flex: "none" }}
          onClick={async () => code.current && setAttempt({ value, worked: await copy(code.current) })}
        >
          {t(worked ? "copied" : "copy")}
        </Button>
      </Group>
      <Text size="sm" c="dimmed" mt={4} role="status">
        {worked === false ? t("copyManually") : note}
      </Text>
    </div>
  );
}
