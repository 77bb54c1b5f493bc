import { Button, Center, Stack, Text, Title } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { term } from "../language/terms";
import { Problem, Waiting } from "../shell/feedback";
import { t } from "./words";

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
