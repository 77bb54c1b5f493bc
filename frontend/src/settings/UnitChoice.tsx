import { Radio, SimpleGrid, Stack } from "@mantine/core";
import type { ComponentProps } from "react";
import { ruleOf, UNITS, UnitPicture } from "../projects/UnitRule";
import { t } from "./messages";

/** The choice of a project's unit of text, with a picture of each. */
export function UnitChoice(props: Omit<ComponentProps<typeof Radio.Group<string>>, "children">) {
  return (
    <Radio.Group name="unit" label={t("unit")} {...props}>
      <SimpleGrid type="container" cols={{ base: 1, "390px": 3 }} mt="xs">
        {UNITS.map((unit) => (
          <Radio
            key={unit}
            value={unit}
            label={
              <Stack gap={4} component="span">
                {t(unit)}
                <UnitPicture unit={unit} />
              </Stack>
            }
            description={ruleOf(unit)}
          />
        ))}
      </SimpleGrid>
    </Radio.Group>
  );
}
