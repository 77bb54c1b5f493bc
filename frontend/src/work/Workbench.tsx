import "./work.css";
import { ActionIcon, Drawer, Text } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconBook, IconKeyboard } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useProject } from "../projects/queries";
import { KeyMap } from "./KeyMap";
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
