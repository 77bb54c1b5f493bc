import { Button, Group, TextInput, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, answer, api } from "../api/client";
import { useChange } from "../api/hooks";
import { moment } from "../language/formats";
import { term } from "../language/terms";
import { Loaded, Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Page } from "../shell/Page";
import { Panel, Row, Rows } from "../shell/Panel";
import { Secret } from "../shell/Secret";
import { Save } from "./fields";
import { useSession } from "./session";
import { t } from "./words";

export default function Account() {
  const session = useSession().data;
  return (
    <Page title={t("account")} width={800}>
      <Title size="h2">{t("account")}</Title>
      <Password />
      {session?.sends_mail && <Email address={session.user?.email} />}
      <Tokens />
    </Page>
  );
}

function Password() {
  const change = useChange((body: Api["PasswordChangeRequest"]) =>
    answer(api.PUT("/api/password", { body })),
  );
  return (
    <Panel title={t("changePassword")} about={t("resetAbout")}>
      <form onSubmit={withFields((field) => change.mutate({ current: field("current"), new: field("new") }))}>
        <Group align="end">
          <TextInput
            name="current"
            type="password"
            label={t("current")}
            autoComplete="current-password"
            required
          />
          <TextInput name="new" type="password" label={t("new")} autoComplete="new-password" required />
          <Save change={change} />
        </Group>
      </form>
      <Problem error={change.error} />
    </Panel>
  );
}

function Email({ address }: { address?: string }) {
  const change = useChange((body: Api["EmailChangeRequest"]) => answer(api.PUT("/api/email", { body })));
  return (
    <Panel title={t("email")} about={t("emailAbout")}>
      <form
        onSubmit={withFields((field) => change.mutate({ email: field("email"), current: field("current") }))}
      >
        <Group align="end">
          <TextInput
            name="email"
            type="email"
            label={t("email")}
            defaultValue={address}
            autoComplete="email"
          />
          <TextInput
            name="current"
            type="password"
            label={t("password")}
            autoComplete="current-password"
            required
          />
          <Save change={change} />
        </Group>
      </form>
      <Problem error={change.error} />
    </Panel>
  );
}

function Tokens() {
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => answer(api.GET("/api/tokens")) });
  const create = useChange((name: string) => answer(api.POST("/api/tokens", { body: { name } })));
  const revoke = useChange((token_id: number) =>
    answer(api.DELETE("/api/tokens/{token_id}", { params: { path: { token_id } } })),
  );
  const isRevoked = tokens.isSuccess && !tokens.data.some(({ id }) => id === create.data?.id);
  return (
    <Panel title={t("tokens")} about={t("tokensAbout")}>
      <form onSubmit={withFields((field) => create.mutate(field("name")))}>
        <Group align="end">
          <TextInput name="name" label={t("tokenName")} maxLength={100} required />
          <Button type="submit" loading={create.isPending}>
            {t("createToken")}
          </Button>
        </Group>
      </form>
      <Problem error={create.error ?? revoke.error} />
      {create.data && !isRevoked && <Secret value={create.data.secret} note={t("tokenOnce")} />}
      <Loaded of={tokens}>
        {(rows) => (
          <Rows head={[t("tokenName"), t("created"), term("actions")]} empty={t("noTokens")}>
            {rows.map((token) => (
              <Row
                key={token.id}
                cells={[
                  token.name,
                  moment(token.created_at),
                  <Button
                    key="revoke"
                    size="compact-sm"
                    variant="default"
                    onClick={() => revoke.mutate(token.id)}
                  >
                    {t("revoke")}
                  </Button>,
                ]}
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}
