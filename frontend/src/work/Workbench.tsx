import "./work.css";
import { ActionIcon, Button, Center, Drawer, Kbd, Stack, Table, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconBook, IconCircleCheck, IconKeyboard } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { term } from "../language/terms";
import { useProject } from "../projects/queries";
import { Problem, Waiting } from "../shell/feedback";
import { type Shortcut, useShortcuts } from "./keys";
import { t } from "./words";

export interface Frame {
  projectId: number;
  title: string;
  /** Beside the title. */
  status?: ReactNode;
  /** Over the photo. */
  alerts?: ReactNode;
}

interface Props extends Frame {
  actions?: ReactNode;
  shortcuts?: Shortcut[];
  /** What the pointer does, as [how, what], for the key map. */
  gestures?: [string, string][];
  lean?: boolean;
  children: ReactNode;
}

/** The full-window frame of all labelling and review, with the guidelines and the key map. */
export function Workbench({
  projectId,
  title,
  status,
  alerts,
  actions,
  shortcuts = [],
  gestures = [],
  lean,
  children,
}: Props) {
  const project = useProject(projectId).data;
  useDocumentTitle(`${title} · Streetscribe`);
  const [drawer, setDrawer] = useState<"help" | "guidelines" | null>(null);
  const all: Shortcut[] = [
    ...shortcuts,
    { keys: ["G"], label: t("guidelines"), run: () => setDrawer("guidelines") },
    { keys: ["?", "K"], label: t("help"), run: () => setDrawer("help") },
  ];
  useShortcuts(all);
  return (
    <div className="workbench">
      <header>
        <ActionIcon
          component={Link}
          href={`/projects/${projectId}`}
          variant="subtle"
          size="lg"
          aria-label={t("back")}
          title={t("back")}
        >
          <IconArrowLeft size={20} />
        </ActionIcon>
        <Text component="h1" fw={650} truncate>
          {title}
          <Text span c="dimmed" ml="xs" className="wide-only">
            {project?.name}
          </Text>
        </Text>
        {status}
        <ActionIcon
          ml="auto"
          variant="subtle"
          size="lg"
          aria-label={t("guidelines")}
          title={`${t("guidelines")} (G)`}
          onClick={() => setDrawer("guidelines")}
        >
          <IconBook size={20} />
        </ActionIcon>
        <ActionIcon
          className="wide-only"
          variant="subtle"
          size="lg"
          aria-label={t("help")}
          title={`${t("help")} (?)`}
          onClick={() => setDrawer("help")}
        >
          <IconKeyboard size={20} />
        </ActionIcon>
        {actions}
      </header>
      <main data-lean={lean || undefined}>
        {children}
        <div className="toasts">{alerts}</div>
      </main>
      {drawer && (
        <Drawer opened onClose={() => setDrawer(null)} position="right" size="lg" title={t(drawer)}>
          {drawer === "help" ? (
            <KeyMap shortcuts={all} gestures={gestures} />
          ) : (
            <Text style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
              {project?.guidelines || t("noGuidelines")}
            </Text>
          )}
        </Drawer>
      )}
    </div>
  );
}

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

function KeyMap({ shortcuts, gestures }: { shortcuts: Shortcut[]; gestures: [string, string][] }) {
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
      <Table verticalSpacing={5}>
        <Table.Tbody>
          {[...gestures, ...keys].map(([how, what]) => (
            <Table.Tr key={what}>
              <Table.Td w="40%">{how}</Table.Td>
              <Table.Td>{what}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

/** Takes the place of the photo and its list. */
function Interlude({ children }: { children: ReactNode }) {
  return (
    <Center p="lg" bg="var(--paper)" style={{ gridArea: "1 / 1 / -1 / -1" }}>
      <Stack align="center" maw={480}>
        {children}
      </Stack>
    </Center>
  );
}

export function Pending({ of }: { of: { error: Error | null; refetch(): unknown } }) {
  if (!of.error) {
    return (
      <Interlude>
        <Waiting />
      </Interlude>
    );
  }
  return (
    <Interlude>
      <Problem error={of.error} />
      <Button onClick={() => of.refetch()}>{term("retry")}</Button>
    </Interlude>
  );
}

export function NothingLeft({ projectId, title, held }: { projectId: number; title: string; held: number }) {
  return (
    <Interlude>
      <IconCircleCheck size={56} stroke={1.5} color="var(--mantine-color-jade-7)" />
      <Title order={2}>{title}</Title>
      <Text c="dimmed" ta="center">
        {held ? t("held", { count: held }) : t("allDoneAbout")}
      </Text>
      <Button component={Link} href={`/projects/${projectId}`}>
        {t("back")}
      </Button>
    </Interlude>
  );
}

export function KeyHint({ children }: { children: string }) {
  return (
    <kbd className="key-hint" aria-hidden>
      {children}
    </kbd>
  );
}
