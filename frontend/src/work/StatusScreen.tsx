import { Button, Center, Stack, Text, Title } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { IconCircleCheck } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert, Spinner } from "../shell/loading";
import { t } from "./messages";

const localT = defineMessages({ toProjects: ["Go to your projects", "前往我的项目"] });

const SPINNER_DELAY_MS = 300;

/** A centred message in place of the photo and its list of lines. */
export function StatusScreen({ children }: { children: ReactNode }) {
  return (
    <Center p="lg" bg="var(--paper)" style={{ gridArea: "1 / 1 / -1 / -1" }}>
      <Stack align="center" maw={480}>
        {children}
      </Stack>
    </Center>
  );
}

export function LoadingScreen({ of }: { of: { error: Error | null; refetch(): unknown } }) {
  if (!of.error) return <DelayedSpinner />;
  return (
    <StatusScreen>
      <ErrorAlert error={of.error} />
      <Button onClick={() => of.refetch()}>{term("retry")}</Button>
    </StatusScreen>
  );
}

/** Looks like an empty editor at first, since loading the next photo usually takes only a frame. */
function DelayedSpinner() {
  const [slow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), SPINNER_DELAY_MS, { autoInvoke: true });
  if (!slow) return <div className="canvas-panel" role="status" aria-label={term("loading")} />;
  return (
    <StatusScreen>
      <Spinner />
    </StatusScreen>
  );
}

/** Explains why the user gets no work. Without a `projectId`, its button leads to the list of projects. */
export function BlockedScreen({ reason, projectId }: { reason: string; projectId?: number }) {
  return (
    <StatusScreen>
      <ErrorAlert error={reason} />
      <Button component={Link} href={projectId ? `/projects/${projectId}` : "/"}>
        {projectId ? t("back") : localT("toProjects")}
      </Button>
    </StatusScreen>
  );
}

export function EmptyQueueScreen({
  projectId,
  title,
  held,
}: {
  projectId: number;
  title: string;
  held: number;
}) {
  return (
    <StatusScreen>
      <IconCircleCheck size={56} stroke={1.5} color="var(--mantine-color-jade-7)" />
      <Title order={2}>{title}</Title>
      <Text c="dimmed" ta="center">
        {held ? t("held", { count: held }) : t("allDoneAbout")}
      </Text>
      <Button component={Link} href={`/projects/${projectId}`}>
        {t("back")}
      </Button>
    </StatusScreen>
  );
}
