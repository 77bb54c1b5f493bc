import { Anchor, Button, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { type Api, answer, api } from "../api/client";
import { term } from "../language/terms";
import { Loaded, Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Page } from "../shell/Page";
import { ChosenPassword } from "./fields";
import { enter, useSpendLink } from "./session";
import { t } from "./words";

export default function Reset({ secret, session }: { secret?: string; session: Api["Session"] }) {
  return (
    <Page title={t("forgot")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <Stack>
          {secret ? <NewPassword secret={secret} /> : <Forgotten mail={session.sends_mail} />}
          <Anchor component={Link} href="/" size="sm">
            {t("back")}
          </Anchor>
        </Stack>
      </Paper>
    </Page>
  );
}

function Forgotten({ mail }: { mail: boolean }) {
  const ask = useMutation({
    mutationFn: (username: string) => answer(api.POST("/api/resets", { body: { username } })),
  });
  return (
    <form onSubmit={withFields((field) => ask.mutate(field("username")))}>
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
            <Problem error={ask.error} />
            <Button type="submit" loading={ask.isPending}>
              {t("mailLink")}
            </Button>
            <Text role="status">{ask.isSuccess && t("mailed")}</Text>
          </>
        )}
      </Stack>
    </form>
  );
}

function NewPassword({ secret }: { secret: string }) {
  const params = { path: { secret } };
  const [, navigate] = useLocation();
  const owner = useQuery({
    queryKey: ["reset", secret],
    queryFn: () => answer(api.GET("/api/resets/{secret}", { params })),
  });
  const spendLink = useSpendLink();
  const reset = useMutation({
    mutationFn: ({ username, password }: Api["CredentialsRequest"]) =>
      spendLink(answer(api.POST("/api/resets/{secret}", { params, body: { password } })), {
        username,
        password,
      }),
    onSuccess: (session) => {
      navigate("/", { replace: true });
      enter(session);
    },
  });
  return (
    <Loaded of={owner}>
      {({ username }) => (
        <form onSubmit={withFields((field) => reset.mutate({ username, password: field("password") }))}>
          <Stack>
            <Title size="h2">{t("resetFor", { name: username })}</Title>
            <Text>{t("resetAbout")}</Text>
            <ChosenPassword label={t("new")} />
            <Problem error={reset.error} />
            <Button type="submit" loading={reset.isPending}>
              {term("save")}
            </Button>
          </Stack>
        </form>
      )}
    </Loaded>
  );
}
