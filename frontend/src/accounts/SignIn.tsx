import { Anchor, Button, Divider, Group, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";
import { type Api, answer, api } from "../api/client";
import { term } from "../language/terms";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Page } from "../shell/Page";
import { Username } from "./fields";
import { enter } from "./session";
import { t } from "./words";

const DEMO_PASSWORD = "streetscribe";

export function SignIn({ session }: { session: Api["Session"] }) {
  const signIn = useMutation({
    mutationFn: (body: Api["CredentialsRequest"]) => answer(api.POST("/api/session", { body })),
    onSuccess: enter,
  });
  return (
    <Page title={t("signIn")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <form
          onSubmit={withFields((field) =>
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
            <Username />
            <TextInput
              name="password"
              type="password"
              label={t("password")}
              autoComplete="current-password"
              required
              withAsterisk={false}
            />
            <Problem error={signIn.error} />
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
