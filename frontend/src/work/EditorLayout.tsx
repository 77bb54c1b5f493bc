import "./work.css";
import { ActionIcon, Drawer, Text } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconBook, IconHistory, IconKeyboard } from "@tabler/icons-react";
import { type MouseEvent, type ReactNode, Suspense, useState } from "react";
import { Link, useLocation } from "wouter";
import { useGuidelines } from "../guidance/useGuidelines";
import { useProject } from "../projects/queries";
import { UnitRule } from "../projects/UnitRule";
import { lazy } from "../shell/lazy";
import { Spinner } from "../shell/loading";
import { t } from "./messages";
import { ShortcutHelp } from "./ShortcutHelp";
import { ShortId } from "./ShortId";
import { type Shortcut, useShortcuts } from "./shortcuts";

const Guidelines = lazy(() => import("../guidance/Guidelines"));

export interface LayoutProps {
  projectId: number;
  title: string;
  /** Shown beside the title. */
  status?: ReactNode;
  /** Shown over the photo. */
  alerts?: ReactNode;
  /** The open photo, whose short id is shown. */
  photoKey?: string;
  /** The address at which the user's last submit opens. */
  reopen?: string | undefined;
  /** What the arrow does, if not lead to the project. */
  onBack?(): void;
}

interface Props extends LayoutProps {
  actions?: ReactNode;
  shortcuts?: Shortcut[];
  /** Pointer gestures as [gesture, effect], for the shortcut help. */
  gestures?: [string, string][];
  noSidebar?: boolean;
  children: ReactNode;
}

/** The full-window layout of all labelling and review screens, with the guidelines and the shortcut help. */
export function EditorLayout({
  projectId,
  title,
  status,
  alerts,
  photoKey,
  reopen,
  onBack,
  actions,
  shortcuts = [],
  gestures = [],
  noSidebar,
  children,
}: Props) {
  const project = useProject(projectId).data;
  useDocumentTitle(`${title} · Streetscribe`);
  const [opened, setDrawer] = useState<"help" | "guidelines" | null>(null);
  const { isNew, markSeen } = useGuidelines(projectId);
  const drawer = isNew ? "guidelines" : opened;
  const close = () => {
    markSeen();
    setDrawer(null);
  };
  const [, navigate] = useLocation();
  const all: Shortcut[] = [
    ...shortcuts,
    ...(reopen ? [{ keys: ["E"], label: t("reopen"), run: () => navigate(reopen) }] : []),
    { keys: ["G"], label: t("guidelines"), run: () => setDrawer("guidelines") },
    { keys: ["?", "K"], label: t("help"), run: () => setDrawer("help") },
  ];
  useShortcuts(all);
  return (
    <div className="editor-layout">
      <header>
        <ActionIcon
          component={Link}
          href={`/projects/${projectId}`}
          variant="subtle"
          size="lg"
          aria-label={t(onBack ? "goBack" : "back")}
          title={t(onBack ? "goBack" : "back")}
          onClick={(event: MouseEvent) => {
            if (onBack) event.preventDefault();
            onBack?.();
          }}
        >
          <IconArrowLeft size={20} />
        </ActionIcon>
        <Text component="h1" fw={650} truncate>
          {title}
          <Text span c="dimmed" ml="xs" className="wide-only">
            {project?.name}
          </Text>
        </Text>
        {photoKey && <ShortId photoKey={photoKey} />}
        {status}
        <span style={{ marginLeft: "auto" }} />
        {reopen && (
          <ActionIcon
            component={Link}
            href={reopen}
            variant="subtle"
            size="lg"
            aria-label={t("reopen")}
            title={`${t("reopen")} (E)`}
          >
            <IconHistory size={20} />
          </ActionIcon>
        )}
        <ActionIcon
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
      <main data-no-sidebar={noSidebar || undefined}>
        {children}
        <div className="toasts">{alerts}</div>
      </main>
      {drawer && (
        <Drawer opened onClose={close} position="right" size="lg" title={t(drawer)}>
          {drawer === "help" ? (
            <ShortcutHelp shortcuts={all} gestures={gestures} />
          ) : (
            <>
              <UnitRule unit={project?.unit} />
              <Suspense fallback={<Spinner />}>
                <Guidelines projectId={projectId} />
              </Suspense>
            </>
          )}
        </Drawer>
      )}
    </div>
  );
}
