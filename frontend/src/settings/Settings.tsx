import {
  Button,
  Checkbox,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useEffect } from "react";
import { ApiError } from "../api/client";
import { term } from "../i18n/terms";
import type { SectionProps } from "../projects/section";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { Ending } from "./Ending";
import { settingName, t } from "./messages";
import { PassProbabilityChart } from "./PassProbabilityChart";
import { UnitChoice } from "./UnitChoice";
import { type Setting, useSettingsForm } from "./useSettingsForm";

const CHECKS = [
  "full_chunk_size",
  "weak_chunk_size",
  "sample_percent",
  "sample_floor",
  "pass_percent",
] as const;
const PANELS = {
  tests: ["qualification_tasks", "gold_percent", "gold_bar_percent", "second_opinion_percent"],
  pauses: ["least_seconds", "most_skips"],
  money: ["currency", "budget", "budget_warning_percent"],
  splits: ["train_parts", "val_parts", "test_parts"],
  matching: ["match_precision"],
  learning: ["random_percent", "unassisted_percent", "autopilot_lines", "autopilot_minutes"],
} as const;
const CHOICES = { review_plan: ["images", "chunks"], rework_by: ["author", "anyone"] } as const;

export default function Settings({ project, user }: SectionProps) {
  return (
    <>
      <SettingsForm project={project} />
      <Ending {...{ project, user }} />
    </>
  );
}

function SettingsForm({ project }: Pick<SectionProps, "project">) {
  const { save, conflicts, value, edit, submit } = useSettingsForm(project);
  const typed = Object.fromEntries(
    [...CHECKS, "review_plan" as const].map((name) => [name, String(value(name))]),
  );
  const conflictMessages = conflicts.map((name) => [
    name,
    t("theirs", {
      value: name in CHOICES || name === "unit" ? settingName(String(project[name])) : (project[name] ?? "–"),
    }),
  ]);
  const invalid = (save.error instanceof ApiError && save.error.body.fields) || {};
  const errors: Record<string, string> = { ...invalid, ...Object.fromEntries(conflictMessages) };
  const problem = conflicts.length
    ? t("conflict", { names: conflicts.map(settingName).join(", ") })
    : (Object.entries(invalid).map(([name, text]) => `${settingName(name)}: ${text}`)[0] ?? save.error);
  const [firstInvalid] = Object.keys(errors);
  useEffect(() => {
    if (firstInvalid) document.getElementsByName(firstInvalid)[0]?.scrollIntoView({ block: "center" });
  }, [firstInvalid]);
  const input = (name: Setting) => ({
    name,
    label: t(name),
    value: String(value(name)),
    onChange: ({ target }: { target: { value: string } }) => edit(name, target.value),
    error: errors[name],
  });
  const shortInput = (name: Setting) => (
    <TextInput key={name} {...input(name)} inputMode={name === "currency" ? "text" : "decimal"} />
  );
  const zones = new Set([project.time_zone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return (
    <form onSubmit={onSubmitFields(submit)}>
      <Stack gap="lg">
        <Panel title={t("project")}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TextInput {...input("name")} maxLength={100} />
            <NativeSelect {...input("time_zone")} data={[...zones].sort()} />
            {shortInput("lease_minutes")}
          </SimpleGrid>
          <UnitChoice
            value={String(value("unit"))}
            onChange={(unit) => edit("unit", unit)}
            description={t(project.unit ? "unitAbout" : "unitUnset")}
            error={errors.unit}
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <NativeSelect
              {...input("character_set")}
              description={t("characterSetAbout")}
              data={(["", "chinese", "ascii", "listed"] as const).map((value) => ({
                value,
                label: t(value || "printable"),
              }))}
            />
            <Textarea
              {...input("characters")}
              description={t("charactersAbout")}
              rows={1}
              resize="vertical"
            />
          </SimpleGrid>
        </Panel>
        <Panel title={t("checks")} description={t("checksAbout")}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {(["review_plan", "rework_by"] as const).map((name) => (
              <NativeSelect
                key={name}
                {...input(name)}
                data={CHOICES[name].map((value) => ({ value, label: t(value) }))}
              />
            ))}
          </SimpleGrid>
          <SimpleGrid cols={{ base: 2, md: 5 }} style={{ alignItems: "end" }}>
            {CHECKS.map(shortInput)}
          </SimpleGrid>
          <PassProbabilityChart projectId={project.id} typed={typed} />
          <Checkbox
            name="working_alone"
            label={t("working_alone")}
            checked={!!value("working_alone")}
            onChange={({ target }) => edit("working_alone", target.checked)}
          />
        </Panel>
        {(Object.keys(PANELS) as (keyof typeof PANELS)[]).map((name) => (
          <Panel key={name} title={t(name)} description={t(`${name}About`)}>
            <SimpleGrid cols={{ base: 2, md: 5 }} style={{ alignItems: "end" }}>
              {PANELS[name].map(shortInput)}
            </SimpleGrid>
          </Panel>
        ))}
        <Group className="save-bar">
          <Button type="submit" loading={save.isPending}>
            {term("save")}
          </Button>
          <Text role="status">{save.isSuccess && term("saved")}</Text>
          <ErrorAlert error={problem} />
        </Group>
      </Stack>
    </form>
  );
}
