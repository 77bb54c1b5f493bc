import { Button, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";

const BASE = "/api/projects/{project_id}";

/** The actions on the selected photos. Each resolves to a message about its result. */
export function BulkActions({
  projectId,
  images,
  done,
}: {
  projectId: number;
  images: number[];
  done(): void;
}) {
  const act = useRefreshingMutation((action: () => Promise<string>) => action(), done);
  const options = projectParams(projectId);
  const createTasks = (kind: Api["TaskKind"]) => async () => {
    const created = await unwrap(api.POST(`${BASE}/tasks`, { ...options, body: { kind, images } }));
    return `${t("created", created)} ${created.count < images.length ? t("skippedItems") : ""}`;
  };
  const withdraw = async () =>
    t("withdrawn", await unwrap(api.POST(`${BASE}/tasks/withdraw`, { ...options, body: { images } })));
  const makeGold = async () => {
    let count = 0;
    for (const kind of ["full", "weak"] as const)
      count += (await unwrap(api.POST(`${BASE}/gold/add`, { ...options, body: { kind, images } }))).count;
    return t("madeGold", { count });
  };
  const tag = (remove: boolean) => {
    const name = window.prompt(t("tag"))?.trim();
    if (name)
      act.mutate(async () =>
        t(
          "tagged",
          await unwrap(api.POST(`${BASE}/images/tag`, { ...options, body: { images, name, remove } })),
        ),
      );
  };
  const blur = async () =>
    t("toBlur", await unwrap(api.POST(`${BASE}/images/blur`, { ...options, body: { images } })));
  const erase = async () =>
    t("erased", await unwrap(api.POST(`${BASE}/images/erase`, { ...options, body: { images } })));
  const disabled = !images.length || act.isPending;
  return (
    <>
      {(
        [
          ["full", "createFull"],
          ["weak", "createWeak"],
          ["confirm", "createConfirm"],
        ] as const
      ).map(([kind, label]) => (
        <Button
          key={kind}
          size="xs"
          variant="light"
          disabled={disabled}
          onClick={() => act.mutate(createTasks(kind))}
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
          <Menu.Item onClick={() => act.mutate(blur)}>{t("blurDeclared")}</Menu.Item>
          <Menu.Item
            c="var(--wrong)"
            onClick={() => window.confirm(t("confirmErase", { count: images.length })) && act.mutate(erase)}
          >
            {t("erase")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Text role="status" size="sm">
        {!images.length && act.data}
      </Text>
      <ErrorAlert error={act.error} />
    </>
  );
}
