import { Button, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { type Api, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { Problem } from "../shell/feedback";
import { t } from "./words";

const BASE = "/api/projects/{project_id}";

/** What can be done to the selected photos. Each action gives a sentence on how it went. */
export function Actions({ projectId, images, done }: { projectId: number; images: number[]; done(): void }) {
  const act = useChange((action: () => Promise<string>) => action(), done);
  const options = inProject(projectId);
  const give = (kind: Api["TaskKind"]) => async () => {
    const made = await answer(api.POST(`${BASE}/tasks`, { ...options, body: { kind, images } }));
    return `${t("created", made)} ${made.count < images.length ? t("passedOver") : ""}`;
  };
  const withdraw = async () =>
    t("withdrawn", await answer(api.POST(`${BASE}/tasks/withdraw`, { ...options, body: { images } })));
  const makeGold = async () => {
    let count = 0;
    for (const kind of ["full", "weak"] as const)
      count += (await answer(api.POST(`${BASE}/gold/add`, { ...options, body: { kind, images } }))).count;
    return t("madeGold", { count });
  };
  const tag = (remove: boolean) => {
    const name = window.prompt(t("tag"))?.trim();
    if (name)
      act.mutate(async () =>
        t(
          "tagged",
          await answer(api.POST(`${BASE}/images/tag`, { ...options, body: { images, name, remove } })),
        ),
      );
  };
  const blur = async () =>
    t("toBlur", await answer(api.POST(`${BASE}/images/blur`, { ...options, body: { images } })));
  const erase = async () =>
    t("erased", await answer(api.POST(`${BASE}/images/erase`, { ...options, body: { images } })));
  const disabled = !images.length || act.isPending;
  return (
    <>
      {(
        [
          ["full", "giveFull"],
          ["weak", "giveWeak"],
          ["confirm", "giveConfirm"],
        ] as const
      ).map(([kind, label]) => (
        <Button
          key={kind}
          size="xs"
          variant="light"
          disabled={disabled}
          onClick={() => act.mutate(give(kind))}
        >
          {t(label)}
        </Button>
      ))}
      <Menu withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button
            size="xs"
            variant="default"
            disabled={disabled}
            rightSection={<IconChevronDown size={14} />}
          >
            {t("more")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => act.mutate(withdraw)}>{t("withdraw")}</Menu.Item>
          <Menu.Item onClick={() => act.mutate(makeGold)}>{t("makeGold")}</Menu.Item>
          <Menu.Item onClick={() => tag(false)}>{t("addTag")}</Menu.Item>
          <Menu.Item onClick={() => tag(true)}>{t("removeTag")}</Menu.Item>
          <Menu.Item onClick={() => act.mutate(blur)}>{t("blurAfterAll")}</Menu.Item>
          <Menu.Item
            c="var(--wrong)"
            onClick={() => window.confirm(t("reallyErase", { count: images.length })) && act.mutate(erase)}
          >
            {t("erase")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Text role="status" size="sm">
        {!images.length && act.data}
      </Text>
      <Problem error={act.error} />
    </>
  );
}
