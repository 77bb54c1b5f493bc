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
import { useState } from "react";
import { type Api, ApiError, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { term } from "../language/terms";
import type { SectionProps } from "../projects/ProjectPage";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { PassCurve } from "./PassCurve";
import { settingName, t } from "./words";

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
const FIELDS = [
  ...(["name", "time_zone", "lease_minutes", "guidelines", "review_plan", "rework_by"] as const),
  ...CHECKS,
  ...Object.values(PANELS).flat(),
];
type Field = (typeof FIELDS)[number];

export default function Settings({ project }: SectionProps) {
  const [typed, setTyped] = useState<Record<string, string>>({
    review_plan: project.review_plan ?? "images",
  });
  const save = useChange((body: Api["PatchedProjectRequest"]) =>
    answer(api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body })),
  );
  const errors = (save.error instanceof ApiError && save.error.body.fields) || undefined;
  const input = (name: Field) => ({
    name,
    label: t(name),
    defaultValue: project[name] ?? "",
    error: errors?.[name],
  });
  const short = (name: Field) => (
    <TextInput key={name} {...input(name)} inputMode={name === "currency" ? "text" : "decimal"} />
  );
  const zones = new Set([project.time_zone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return (
    <form
      onChange={({ currentTarget }) => {
        const fields = new FormData(currentTarget);
        setTyped(
          Object.fromEntries([...CHECKS, "review_plan"].map((name) => [name, String(fields.get(name))])),
        );
        if (save.isSuccess) save.reset();
      }}
      onSubmit={withFields((field) =>
        save.mutate({
          ...Object.fromEntries(FIELDS.map((name) => [name, field(name)])),
          currency: field("currency").toUpperCase(),
          budget: field("budget").trim() || null,
          working_alone: !!field("working_alone"),
        }),
      )}
    >
      <Stack gap="lg">
        <Panel title={t("project")}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TextInput {...input("name")} maxLength={100} />
            <NativeSelect {...input("time_zone")} data={[...zones].sort()} />
            {short("lease_minutes")}
          </SimpleGrid>
          <Textarea {...input("guidelines")} rows={6} resize="vertical" />
        </Panel>
        <Panel title={t("checks")} about={t("checksAbout")}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {(["review_plan", "rework_by"] as const).map((name) => (
              <NativeSelect
                key={name}
                {...input(name)}
                data={CHOICES[name].map((value) => ({ value, label: t(value) }))}
              />
            ))}
          </SimpleGrid>
          <SimpleGrid cols={{ base: 2, md: 5 }}>{CHECKS.map(short)}</SimpleGrid>
          <PassCurve projectId={project.id} typed={typed} />
          <Checkbox name="working_alone" label={t("working_alone")} defaultChecked={project.working_alone} />
        </Panel>
        {(Object.keys(PANELS) as (keyof typeof PANELS)[]).map((name) => (
          <Panel key={name} title={t(name)} about={t(`${name}About`)}>
            <SimpleGrid cols={{ base: 2, md: 5 }}>{PANELS[name].map(short)}</SimpleGrid>
          </Panel>
        ))}
        <Group className="save-bar">
          <Button type="submit" loading={save.isPending}>
            {term("save")}
          </Button>
          <Text role="status">{save.isSuccess && term("saved")}</Text>
          <Problem
            error={
              errors
                ? Object.entries(errors).map(([name, text]) => `${settingName(name)}: ${text}`)[0]
                : save.error
            }
          />
        </Group>
      </Stack>
    </form>
  );
}
