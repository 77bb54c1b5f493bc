import { Button, Text, TextInput } from "@mantine/core";
import { term } from "../i18n/terms";
import { t } from "./messages";

export function UsernameInput({ description }: { description?: string }) {
  return (
    <TextInput
      name="username"
      label={t("username")}
      description={description}
      autoComplete="username"
      autoCapitalize="none"
      required
      withAsterisk={false}
    />
  );
}

export function NewPasswordInput({ label }: { label: string }) {
  return (
    <TextInput
      name="password"
      type="password"
      label={label}
      description={t("passwordRule")}
      autoComplete="new-password"
      required
      withAsterisk={false}
    />
  );
}

export function SaveButton({ change }: { change: { isPending: boolean; isSuccess: boolean } }) {
  return (
    <>
      <Button type="submit" loading={change.isPending}>
        {term("save")}
      </Button>
      <Text role="status" pb={6}>
        {change.isSuccess && term("saved")}
      </Text>
    </>
  );
}
