import { Button, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { type Api, answer, api } from "../api/client";
import { term } from "../language/terms";
import { Loaded, Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Page } from "../shell/Page";
import { ChosenPassword, Username } from "./fields";
import { SignIn } from "./SignIn";
import { enter, useSpendLink } from "./session";
import { t } from "./words";

export default function Join({ secret, session }: { secret: string; session: Api["Session"] }) {
  const params = { path: { secret } };
  const [, navigate] = useLocation();
  const [hasAccount, setHasAccount] = useState(false);
  const offer = useQuery({
    queryKey: ["offer", secret],
    queryFn: () => answer(api.GET("/api/join/{secret}", { params })),
  });
  const spendLink = useSpendLink();
  const join = useMutation({
    mutationFn: (body?: Api["SignUpRequest"]) =>
      body
        ? spendLink(answer(api.POST("/api/join/{secret}", { params, body })), body)
        : answer(api.PUT("/api/join/{secret}", { params })),
    onSuccess: (joined) => {
      navigate("/", { replace: true });
      enter(joined);
    },
  });
  if (hasAccount && !session.user) return <SignIn session={session} />;
  return (
    <Page title={t("createAccount")} width={440}>
      <Paper withBorder p="xl" mt="xl">
        <Loaded of={offer}>
          {({ project, role }) => (
            <form
              onSubmit={withFields((field) =>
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
                    <Username description={t("usernameRule")} />
                    <ChosenPassword label={t("password")} />
                  </>
                )}
                <Problem error={join.error} />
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
        </Loaded>
      </Paper>
    </Page>
  );
}
