import { Anchor, Button, Divider, Group, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Page } from "../shell/Page";
import { UsernameInput } from "./fields";
import { t } from "./messages";
import { startSession } from "./session";

const DEMO_PASSWORD = "streetscribe";

export function SignIn({ session }: { session: Api["Session"] }) {
  const signIn = useMutation({
    mutationFn: (body: Api["CredentialsRequest"]) => unwrap(api.POST("/api/session", { body })),
    onSuccess: startSession,
  });
  return (
    <Page title={t("signIn")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <form
          onSubmit={onSubmitFields((field) =>
            signIn.mutate({ username: field("username"), password: field("password") }),
          )}
        >
          <Stack>
            <Title size="h2">{t("signIn")}</Title>
            {session.demo && (
              <>
                <Text>{t("demo")}</Text>
                <Group grow gap="xs">
                  {(["annotator", "reviewer", "admin"] as const).map((username) => (
                    <Button
                      key={username}
                      variant="light"
                      px={0}
                      onClick={() => signIn.mutate({ username, password: DEMO_PASSWORD })}
                    >
                      {term(username)}
                    </Button>
                  ))}
                </Group>
                <Divider />
              </>
            )}
            <UsernameInput />
            <TextInput
              name="password"
              type="password"
              label={t("password")}
              autoComplete="current-password"
              required
              withAsterisk={false}
            />
            <ErrorAlert error={signIn.error} />
            <Button type="submit" loading={signIn.isPending}>
              {t("signIn")}
            </Button>
            <Anchor component={Link} href="/reset" size="sm">
              {t("forgot")}
            </Anchor>
            <Text size="sm" c="dimmed">
              {t(session.needs_setup ? "needsSetup" : "noAccount")}
            </Text>
          </Stack>
        </form>
      </Paper>
    </Page>
  );
}
