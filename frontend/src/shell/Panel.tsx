import { ActionIcon, Group, Paper, Stack, Table, Text, Title } from "@mantine/core";
import { IconHelpCircle } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { term } from "../i18n/terms";

interface Props {
  title: string;
  /** An explanation, which is folded away behind a button. */
  description?: string;
  /** What must be seen at once. */
  summary?: string;
  aside?: ReactNode;
  children?: ReactNode;
}

export function Panel({ title, description, summary, aside, children }: Props) {
  const [explaining, setExplaining] = useState(false);
  const note = [summary, explaining && description].filter(Boolean).join(" ");
  return (
    <Paper component="section" aria-label={title} withBorder p="lg">
      <Stack>
        <Group justify="space-between" align="start">
          <div style={{ flex: "1 1 240px" }}>
            <Group gap={4} wrap="nowrap">
              <Title order={2} size="h4">
                {title}
              </Title>
              {description && (
                <ActionIcon
                  variant="subtle"
                  aria-label={term("explain")}
                  title={term("explain")}
                  aria-expanded={explaining}
                  onClick={() => setExplaining(!explaining)}
                >
                  <IconHelpCircle size={18} />
                </ActionIcon>
              )}
            </Group>
            {note && (
              <Text c="dimmed" size="sm" mt={4} maw={760}>
                {note}
              </Text>
            )}
          </div>
          {aside}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

interface DataTableProps {
  head: ReactNode[];
  empty?: string;
  /** It fits on a phone without scrolling. */
  narrow?: boolean;
  children: ReactNode[];
}

export function DataTable({ head, empty, narrow, children }: DataTableProps) {
  if (!children.length) return <Text c="dimmed">{empty}</Text>;
  return (
    <Table.ScrollContainer minWidth={narrow ? 0 : 480} type="native" tabIndex={0}>
      {/* Chinese may break anywhere, so a crowded table would otherwise wrap it after every character. */}
      <Table
        verticalSpacing="xs"
        horizontalSpacing={narrow ? "calc(min(var(--mantine-spacing-xs), 1.2vw))" : "xs"}
        style={{ wordBreak: narrow ? undefined : "keep-all" }}
      >
        <Table.Thead>
          <Table.Tr>
            {head.map((heading, column) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a heading is identified by its column
              <Table.Th key={column}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

export function DataRow({ cells, strong }: { cells: ReactNode[]; strong?: boolean }) {
  return (
    <Table.Tr fw={strong ? 650 : undefined}>
      {cells.map((cell, column) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a cell is identified by its column
        <Table.Td key={column}>{cell}</Table.Td>
      ))}
    </Table.Tr>
  );
}

export function Statistic({ name, value, note }: { name: string; value: string; note: string }) {
  return (
    <div>
      <Text size="sm" fw={550}>
        {name}
      </Text>
      <Text fz={28} fw={650} lh={1.3}>
        {value}
      </Text>
      <Text size="sm" c="dimmed">
        {note}
      </Text>
    </div>
  );
}
