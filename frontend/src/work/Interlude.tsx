import { Button, Center, Stack, Text, Title } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { IconCircleCheck } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem, Waiting } from "../shell/feedback";
import { t } from "./words";

const own = words({ toProjects: ["Go to your projects", "前往我的项目"] });

const SLOW_MS = 300;

/** Takes the place of the photo and its list. */
export function Interlude({ children }: { children: ReactNode }) {
  return (
    <Center p="lg" bg="var(--paper)" style={{ gridArea: "1 / 1 / -1 / -1" }}>
      <Stack align="center" maw={480}>
        {children}
      </Stack>
    </Center>
  );
}

export function Pending({ of }: { of: { error: Error | null; refetch(): unknown } }) {
  if (!of.error) return <Loading />;
  return (
    <Interlude>
      <Problem error={of.error} />
      <Button onClick={() => of.refetch()}>{term("retry")}</Button>
    </Interlude>
  );
}

/** Between two photos it is mostly there for one frame, so at first it looks like an editor with no photo. */
function Loading() {
  const [slow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), SLOW_MS, { autoInvoke: true });
  if (!slow) return <div className="stage" role="status" aria-label={term("loading")} />;
  return (
    <Interlude>
      <Waiting />
    </Interlude>
  );
}

/** The server gives this person no work. Without a `projectId`, the way back leads to the list of projects. */
export function Stopped({ reason, projectId }: { reason: string; projectId?: number }) {
  return (
    <Interlude>
      <Problem error={reason} />
      <Button component={Link} href={projectId ? `/projects/${projectId}` : "/"}>
        {projectId ? t("back") : own("toProjects")}
      </Button>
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
