import { Anchor, Button, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Page } from "../shell/Page";
import { NewPasswordInput } from "./fields";
import { t } from "./messages";
import { startSession, useSignInByLink } from "./session";

export default function PasswordReset({ secret, session }: { secret?: string; session: Api["Session"] }) {
  return (
    <Page title={t("forgot")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <Stack>
          {secret ? <NewPasswordForm secret={secret} /> : <RequestResetForm mail={session.sends_mail} />}
          <Anchor component={Link} href="/" size="sm">
            {t("back")}
          </Anchor>
        </Stack>
      </Paper>
    </Page>
  );
}

function RequestResetForm({ mail }: { mail: boolean }) {
  const request = useMutation({
    mutationFn: (username: string) => unwrap(api.POST("/api/resets", { body: { username } })),
  });
  return (
    <form onSubmit={onSubmitFields((field) => request.mutate(field("username")))}>
      <Stack>
        <Title size="h2">{t("forgot")}</Title>
        <Text>{t(mail ? "orAskAdmin" : "askAdmin")}</Text>
        {mail && (
          <>
            <TextInput
              name="username"
              label={t("username")}
              autoComplete="username"
              required
              withAsterisk={false}
            />
            <ErrorAlert error={request.error} />
            <Button type="submit" loading={request.isPending}>
              {t("mailLink")}
            </Button>
            <Text role="status">{request.isSuccess && t("mailed")}</Text>
          </>
        )}
      </Stack>
    </form>
  );
}

function NewPasswordForm({ secret }: { secret: string }) {
  const params = { path: { secret } };
  const [, navigate] = useLocation();
  const owner = useQuery({
    queryKey: ["reset", secret],
    queryFn: () => unwrap(api.GET("/api/resets/{secret}", { params })),
  });
  const signInByLink = useSignInByLink();
  const reset = useMutation({
    mutationFn: ({ username, password }: Api["CredentialsRequest"]) =>
      signInByLink(unwrap(api.POST("/api/resets/{secret}", { params, body: { password } })), {
        username,
        password,
      }),
    onSuccess: (session) => {
      navigate("/", { replace: true });
      startSession(session);
    },
  });
  return (
    <QueryResult of={owner}>
      {({ username }) => (
        <form onSubmit={onSubmitFields((field) => reset.mutate({ username, password: field("password") }))}>
          <Stack>
            <Title size="h2">{t("resetFor", { name: username })}</Title>
            <Text>{t("resetAbout")}</Text>
            <NewPasswordInput label={t("new")} />
            <ErrorAlert error={reset.error} />
            <Button type="submit" loading={reset.isPending}>
              {term("save")}
            </Button>
          </Stack>
        </form>
      )}
    </QueryResult>
  );
}
