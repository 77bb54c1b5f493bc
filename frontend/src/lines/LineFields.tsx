import { Button, Popover, Stack } from "@mantine/core";
import { useState } from "react";
import type { Api } from "../api/client";
import { type FieldSet, sameValues, type Values, withValue } from "../fields/definitions";
import { FieldInputs } from "../fields/FieldInputs";
import { t } from "./messages";

interface Props {
  fieldSet: FieldSet;
  values: Values;
  /** Save the values that changed. */
  save(changes: NonNullable<Api["PatchedLineChangeRequest"]["fields"]>): void;
}

/** Opens a line's fields in place. They are saved when it closes. */
export function LineFields({ fieldSet, values, save }: Props) {
  const [edited, setEdited] = useState<Values | null>(null);
  const close = () => {
    const only = (from: Values, id: string) => withValue({}, id, from[id]);
    const changed = fieldSet.ofLines.filter(
      ({ id }) => edited && !sameValues(only(edited, id), only(values, id)),
    );
    if (changed.length) save(Object.fromEntries(changed.map(({ id }) => [id, edited?.[id] ?? ""])));
    setEdited(null);
  };
  return (
    <Popover opened={!!edited} onDismiss={close} trapFocus returnFocus shadow="md" width={320}>
      <Popover.Target>
        <Button size="compact-xs" variant="subtle" onClick={() => (edited ? close() : setEdited(values))}>
          {t("editFields")}
        </Button>
      </Popover.Target>
      <Popover.Dropdown aria-label={t("editFields")}>
        <Stack gap={6}>
          <FieldInputs
            fields={fieldSet.ofLines}
            keys={false}
            target={{
              of: [{ fields: edited ?? values }],
              set: ({ id }, value) => edited && setEdited(withValue(edited, id, value(edited))),
            }}
          />
          <Button size="xs" onClick={close}>
            {t("done")}
          </Button>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
