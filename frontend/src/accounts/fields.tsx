import { Button, Text, TextInput } from "@mantine/core";
import { term } from "../language/terms";
import { t } from "./words";

export function Username({ description }: { description?: string }) {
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

export function ChosenPassword({ label }: { label: string }) {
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

export function Save({ change }: { change: { isPending: boolean; isSuccess: boolean } }) {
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
