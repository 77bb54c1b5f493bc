import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { defineMessages } from "../i18n/i18n";
import { onSubmitFields } from "./forms";

const t = defineMessages({
  howMany: ["How many", "数量"],
});

interface Props<Choice extends string> {
  label: string;
  choices: { value: Choice; label: string }[];
  defaultCount?: number;
  submitLabel: string;
  pending: boolean;
  /** What the last submit did. */
  result?: string;
  onSubmit: (choice: Choice, count: number) => void;
}

/** A one-line form that asks what to create, and how many. */
export function CountForm<Choice extends string>(props: Props<Choice>) {
  const { label, choices, defaultCount, submitLabel, pending, result, onSubmit } = props;
  return (
    <form onSubmit={onSubmitFields((field) => onSubmit(field("choice") as Choice, Number(field("count"))))}>
      <Group align="end">
        <NativeSelect name="choice" label={label} data={choices} />
        <TextInput
          name="count"
          type="number"
          label={t("howMany")}
          defaultValue={defaultCount}
          min={1}
          w={120}
          required
          withAsterisk={false}
        />
        <Button type="submit" loading={pending}>
          {submitLabel}
        </Button>
        <Text role="status" size="sm" pb={8}>
          {result}
        </Text>
      </Group>
    </form>
  );
}
