import { Kbd, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { t } from "./messages";
import type { Shortcut } from "./shortcuts";

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

export function ShortcutHelp({
  shortcuts,
  gestures,
}: {
  shortcuts: Shortcut[];
  gestures: [string, string][];
}) {
  const keys = shortcuts.map(({ keys, label }): [ReactNode, string] => [
    keys.map((key) => (
      <Kbd key={key} mr={4}>
        {key.replace(/\w+$/, (name) => KEY_NAMES[name] ?? name)}
      </Kbd>
    )),
    label,
  ]);
  return (
    <>
      <Text size="sm" c="dimmed" mb="xs">
        {t("helpAbout")}
      </Text>
      <Table verticalSpacing={2}>
        <Table.Tbody>
          {[...gestures, ...keys].map(([how, what], index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two shortcuts may have the same label
            <Table.Tr key={index}>
              <Table.Td w="40%">{how}</Table.Td>
              <Table.Td>{what}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

export function KeyHint({ children }: { children: string }) {
  return (
    <kbd className="key-hint" aria-hidden>
      {children}
    </kbd>
  );
}
