import {
  Button,
  Checkbox,
  CloseButton,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Text,
  TextInput,
} from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { term } from "../i18n/terms";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { hasChoices } from "./definitions";
import { t } from "./messages";

type Definition = Api["FieldDefinitionRequest"];
type Named = Api["FieldChoiceRequest"];
type Settings = { fields: Definition[]; signs: boolean };

const KEYS = [..."7890[];',.\\"];
const TYPES = ["choice", "choices", "flag", "text"] as const;

/** The form in which an admin defines the project's fields. */
export default function FieldSettings({ project }: { project: Api["Project"] }) {
  const saved = { fields: project.fields ?? [], signs: !!project.signs };
  const [edit, setEdit] = useState<{ typed: Settings; seen: Settings } | null>(null);
  const { fields, signs } = edit?.typed ?? saved;
  const save = useRefreshingMutation(
    (body: Api["PatchedProjectChangeRequest"]) =>
      unwrap(api.PATCH("/api/projects/{project_id}", { ...projectParams(project.id), body })),
    () => setEdit(null),
  );
  const change = (changes: Partial<Settings>) => {
    setEdit({ typed: { fields, signs, ...changes }, seen: edit?.seen ?? saved });
    save.reset();
  };
  useWindowEvent("beforeunload", (event) => edit && event.preventDefault());
  const add = () => change({ fields: [...fields, { name: "", type: "choice", choices: [{ name: "" }] }] });
  const submit = () => {
    const whole = fields.map((field) => (hasChoices(field) ? field : { ...field, choices: [] }));
    save.mutate({ fields: whole, signs, expected: edit?.seen ?? saved });
  };
  return (
    <form onSubmit={onSubmitFields(submit)} inert={save.isPending}>
      <Panel title={t("fields")} summary={t("about")}>
        {fields.map((field, index) => (
          <FieldForm
            // biome-ignore lint/suspicious/noArrayIndexKey: a new field has no id
            key={index}
            field={field}
            change={(changed) =>
              change({ fields: changed ? fields.with(index, changed) : fields.toSpliced(index, 1) })
            }
          />
        ))}
        <Checkbox
          label={t("signs")}
          checked={signs}
          onChange={({ target }) => change({ signs: target.checked })}
        />
        <Group>
          <Button variant="default" onClick={add}>
            {t("addField")}
          </Button>
          {!fields.length && (
            <Button variant="default" onClick={() => save.mutate({ template: "shop_signs" })}>
              {t("addShopSigns")}
            </Button>
          )}
          {edit && (
            <>
              <Button type="submit" loading={save.isPending}>
                {t("save")}
              </Button>
              <Button variant="subtle" onClick={() => [setEdit(null), save.reset()]}>
                {t("discard")}
              </Button>
            </>
          )}
          {save.isSuccess && <Text role="status">{term("saved")}</Text>}
        </Group>
        <ErrorAlert error={save.error} />
      </Panel>
    </form>
  );
}

function FieldForm({ field, change }: { field: Definition; change(field: Definition | null): void }) {
  const choices = field.choices ?? [];
  const setChoices = (changed: Named[]) => change({ ...field, choices: changed });
  return (
    <Paper component="fieldset" aria-label={field.name || t("name")} withBorder p="sm" m={0} miw={0}>
      <Group gap="xs" align="end">
        <TextInput
          label={t("name")}
          value={field.name}
          maxLength={50}
          required
          onChange={({ target }) => change({ ...field, name: target.value })}
        />
        <NativeSelect
          label={t("type")}
          data={TYPES.map((value) => ({ value, label: t(value) }))}
          value={field.type}
          disabled={!!field.id}
          onChange={({ target }) => change({ ...field, type: target.value as Definition["type"] })}
        />
        <NativeSelect
          label={t("scope")}
          data={(["line", "photo"] as const).map((value) => ({ value, label: t(`scope_${value}`) }))}
          value={field.scope ?? "line"}
          disabled={!!field.id}
          onChange={({ target }) => change({ ...field, scope: target.value as Definition["scope"] })}
        />
        <Checkbox
          mb={8}
          label={t("required")}
          checked={!!field.required}
          onChange={({ target }) => change({ ...field, required: target.checked })}
        />
        <EntryControls entry={field} change={change} keyed={!hasChoices(field)} />
      </Group>
      {hasChoices(field) && (
        <SimpleGrid minColWidth="min(100%, 400px)" mt="sm" spacing="xl" verticalSpacing="xs">
          {choices.map((choice, index) => {
            const set = (changed: Named | null) =>
              setChoices(changed ? choices.with(index, changed) : choices.toSpliced(index, 1));
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: a new choice has no id
              <Group key={index} gap="xs">
                <TextInput
                  flex="1 1 120px"
                  aria-label={t("choiceName", { number: index + 1 })}
                  placeholder={t("choiceName", { number: index + 1 })}
                  value={choice.name}
                  maxLength={50}
                  required
                  onChange={({ target }) => set({ ...choice, name: target.value })}
                />
                <EntryControls entry={choice} change={set} keyed />
              </Group>
            );
          })}
          <Button variant="subtle" w="fit-content" onClick={() => setChoices([...choices, { name: "" }])}>
            {t("addChoice")}
          </Button>
        </SimpleGrid>
      )}
    </Paper>
  );
}

interface EntryProps<Entry> {
  entry: Entry;
  keyed: boolean;
  change(entry: Entry | null): void;
}

/** The key and colour of a field or a choice. Once it is saved, it can be retired but not removed. */
function EntryControls<Entry extends Named>({ entry, keyed, change }: EntryProps<Entry>) {
  return (
    <Group gap="xs" h={36} wrap="nowrap">
      {keyed && (
        <>
          <NativeSelect
            aria-label={t("key", { name: entry.name })}
            data={[{ value: "", label: t("noKey") }, ...KEYS]}
            value={entry.key ?? ""}
            onChange={({ target }) => change({ ...entry, key: target.value })}
          />
          <input
            type="color"
            aria-label={t("colour", { name: entry.name })}
            style={{ width: 36, height: 32 }}
            value={entry.colour ?? "#868e96"}
            onChange={({ target }) => change({ ...entry, colour: target.value })}
          />
        </>
      )}
      {entry.id ? (
        <Checkbox
          label={t("retired")}
          checked={!!entry.retired}
          onChange={({ target }) => change({ ...entry, retired: target.checked })}
        />
      ) : (
        <CloseButton aria-label={t("remove")} onClick={() => change(null)} />
      )}
    </Group>
  );
}
