import { Button, Group, TextInput, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import { CopyableSecret } from "../shell/CopyableSecret";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Page } from "../shell/Page";
import { DataRow, DataTable, Panel } from "../shell/Panel";
import { SaveButton } from "./fields";
import { t } from "./messages";
import { useSession } from "./session";

export default function Account() {
  const session = useSession().data;
  return (
    <Page title={t("account")} width={800}>
      <Title size="h2">{t("account")}</Title>
      <PasswordPanel />
      {session?.sends_mail && <EmailPanel address={session.user?.email} />}
      <TokensPanel />
    </Page>
  );
}

function PasswordPanel() {
  const change = useRefreshingMutation((body: Api["PasswordChangeRequest"]) =>
    unwrap(api.PUT("/api/password", { body })),
  );
  return (
    <Panel title={t("changePassword")} description={t("resetAbout")}>
      <form
        onSubmit={onSubmitFields((field) => change.mutate({ current: field("current"), new: field("new") }))}
      >
        <Group align="end">
          <TextInput
            name="current"
            type="password"
            label={t("current")}
            autoComplete="current-password"
            required
          />
          <TextInput name="new" type="password" label={t("new")} autoComplete="new-password" required />
          <SaveButton change={change} />
        </Group>
      </form>
      <ErrorAlert error={change.error} />
    </Panel>
  );
}

function EmailPanel({ address }: { address?: string }) {
  const change = useRefreshingMutation((body: Api["EmailChangeRequest"]) =>
    unwrap(api.PUT("/api/email", { body })),
  );
  return (
    <Panel title={t("email")} description={t("emailAbout")}>
      <form
        onSubmit={onSubmitFields((field) =>
          change.mutate({ email: field("email"), current: field("current") }),
        )}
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
          <SaveButton change={change} />
        </Group>
      </form>
      <ErrorAlert error={change.error} />
    </Panel>
  );
}

function TokensPanel() {
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => unwrap(api.GET("/api/tokens")) });
  const create = useRefreshingMutation((name: string) => unwrap(api.POST("/api/tokens", { body: { name } })));
  const revoke = useRefreshingMutation((token_id: number) =>
    unwrap(api.DELETE("/api/tokens/{token_id}", { params: { path: { token_id } } })),
  );
  const isRevoked = tokens.isSuccess && !tokens.data.some(({ id }) => id === create.data?.id);
  return (
    <Panel title={t("tokens")} description={t("tokensAbout")}>
      <form onSubmit={onSubmitFields((field) => create.mutate(field("name")))}>
        <Group align="end">
          <TextInput name="name" label={t("tokenName")} maxLength={100} required />
          <Button type="submit" loading={create.isPending}>
            {t("createToken")}
          </Button>
        </Group>
      </form>
      <ErrorAlert error={create.error ?? revoke.error} />
      {create.data && !isRevoked && <CopyableSecret value={create.data.secret} note={t("tokenOnce")} />}
      <QueryResult of={tokens}>
        {(rows) => (
          <DataTable head={[t("tokenName"), t("created"), term("actions")]} empty={t("noTokens")}>
            {rows.map((token) => (
              <DataRow
                key={token.id}
                cells={[
                  token.name,
                  formatDateTime(token.created_at),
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
          </DataTable>
        )}
      </QueryResult>
    </Panel>
  );
}
