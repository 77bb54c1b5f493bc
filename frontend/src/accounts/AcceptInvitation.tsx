import { Button, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Page } from "../shell/Page";
import { NewPasswordInput, UsernameInput } from "./fields";
import { t } from "./messages";
import { SignIn } from "./SignIn";
import { startSession, useSignInByLink } from "./session";

export default function AcceptInvitation({ secret, session }: { secret: string; session: Api["Session"] }) {
  const params = { path: { secret } };
  const [, navigate] = useLocation();
  const [hasAccount, setHasAccount] = useState(false);
  const invitation = useQuery({
    queryKey: ["offer", secret],
    queryFn: () => unwrap(api.GET("/api/join/{secret}", { params })),
  });
  const signInByLink = useSignInByLink();
  const join = useMutation({
    mutationFn: (body?: Api["SignUpRequest"]) =>
      body
        ? signInByLink(unwrap(api.POST("/api/join/{secret}", { params, body })), body)
        : unwrap(api.PUT("/api/join/{secret}", { params })),
    onSuccess: (joined) => {
      navigate("/", { replace: true });
      startSession(joined);
    },
  });
  if (hasAccount && !session.user) return <SignIn session={session} />;
  return (
    <Page title={t("createAccount")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <QueryResult of={invitation}>
          {({ project, role }) => (
            <form
              onSubmit={onSubmitFields((field) =>
                join.mutate(
                  session.user ? undefined : { username: field("username"), password: field("password") },
                ),
              )}
            >
              <Stack>
                <Title size="h2">{project ? t("join", { project }) : t("firstAdmin")}</Title>
                {role && <Text>{t("invitedAs", { role: term(role) })}</Text>}
                {!session.user && (
                  <>
                    <UsernameInput description={t("usernameRule")} />
                    <NewPasswordInput label={t("password")} />
                  </>
                )}
                <ErrorAlert error={join.error} />
                <Button type="submit" loading={join.isPending}>
                  {session.user ? t("joinAs", { name: session.user.username }) : t("createAccount")}
                </Button>
                {project && !session.user && (
                  <Button variant="subtle" onClick={() => setHasAccount(true)}>
                    {t("haveAccount")}
                  </Button>
                )}
              </Stack>
            </form>
          )}
        </QueryResult>
      </Paper>
    </Page>
  );
}
