import { Button, Checkbox, FileInput, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";

const KINDS = ["ppocr", "csvt_small", "csvt_paper"] as const;

export function TrainingForm({ projectId, busy }: { projectId: number; busy: boolean }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>("ppocr");
  const [words, setWords] = useState<File | null>(null);
  const start = useRefreshingMutation((form: FormData) =>
    unwrap(
      api.POST("/api/projects/{project_id}/training", {
        ...projectParams(projectId),
        body: {},
        bodySerializer: () => form,
      }),
    ),
  );
  const submit = onSubmitFields((field) => {
    const [network, preset] = kind.split("_");
    const pretraining = field("pretraining") && String(Number(field("pretraining")) / 100);
    const given = {
      network,
      preset,
      pretraining,
      minutes: field("minutes"),
      unreviewed: field("unreviewed"),
      fresh: field("fresh"),
    };
    const form = new FormData();
    for (const [name, value] of Object.entries({ ...given, words: preset && words })) {
      if (value) form.set(name, value);
    }
    start.mutate(form);
  });
  return (
    <form onSubmit={submit}>
      <Stack gap="xs">
        <Group align="end">
          <NativeSelect
            label={t("network")}
            data={KINDS.map((value) => ({ value, label: t(value) }))}
            onChange={(event) => setKind(event.target.value as typeof kind)}
          />
          <TextInput
            name="minutes"
            type="number"
            label={t("minutes")}
            defaultValue={10}
            min={0.1}
            step="any"
            w={120}
            required
            withAsterisk={false}
          />
          <Button type="submit" loading={start.isPending} disabled={busy}>
            {t("start")}
          </Button>
          <Checkbox name="unreviewed" label={t("unreviewed")} pb={8} />
          <Checkbox name="fresh" label={t("fresh")} pb={8} />
        </Group>
        {kind !== "ppocr" && (
          <>
            <Group align="end">
              <TextInput
                name="pretraining"
                type="number"
                label={t("pretraining")}
                placeholder={t("automatic")}
                min={0}
                max={95}
              />
              <FileInput
                label={t("words")}
                placeholder={t("optional")}
                value={words}
                onChange={setWords}
                clearable
                clearButtonProps={{ "aria-label": t("noWords") }}
                miw={220}
              />
            </Group>
            <Text size="sm" c="dimmed">
              {t("csvtAbout")}
            </Text>
          </>
        )}
        <ErrorAlert error={start.error} />
      </Stack>
    </form>
  );
}
