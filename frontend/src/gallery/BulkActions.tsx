import { Button, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { inBatches, useRefreshingMutation } from "../api/hooks";
import { SendBackDialog } from "../edits/SendBackDialog";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";

const BASE = "/api/projects/{project_id}";

interface Props {
  projectId: number;
  /** The number of selected photos. */
  count: number;
  chosenIds(): Promise<number[]>;
  done(): void;
}

/** Acts on some photos, and resolves to a message about its result. */
type Action = (images: number[]) => Promise<string>;

export function BulkActions({ projectId, count, chosenIds, done }: Props) {
  const act = useRefreshingMutation(
    async (action: Action) => action(await chosenIds()),
    (message) => message && done(),
  );
  const sendBack = useMutation({ mutationFn: chosenIds });
  const options = projectParams(projectId);
  const createTasks =
    (kind: Api["TaskKind"]): Action =>
    async (ids) => {
      const created = await inBatches(ids, (images) =>
        unwrap(api.POST(`${BASE}/tasks`, { ...options, body: { kind, images } })),
      );
      return `${t("created", created)} ${created.count < ids.length ? t("skippedItems") : ""}`;
    };
  const post = (path: "tasks/withdraw" | "images/blur" | "images/erase", ids: number[]) =>
    inBatches(ids, (images) => unwrap(api.POST(`${BASE}/${path}`, { ...options, body: { images } })));
  const withdraw: Action = async (ids) => t("withdrawn", await post("tasks/withdraw", ids));
  const blur: Action = async (ids) => t("toBlur", await post("images/blur", ids));
  // The question gives the number that is really erased, which may have changed since it was shown.
  const erase: Action = async (ids) =>
    window.confirm(t("confirmErase", { count: ids.length }))
      ? t("erased", await post("images/erase", ids))
      : "";
  const makeGold: Action = async (ids) => {
    let made = 0;
    for (const kind of ["full", "weak"] as const)
      made += (
        await inBatches(ids, (images) =>
          unwrap(api.POST(`${BASE}/gold/add`, { ...options, body: { kind, images } })),
        )
      ).count;
    return t("madeGold", { count: made });
  };
  const tag = (remove: boolean) => {
    const name = window.prompt(t("tag"))?.trim();
    if (name)
      act.mutate(async (ids) =>
        t(
          "tagged",
          await inBatches(ids, (images) =>
            unwrap(api.POST(`${BASE}/images/tag`, { ...options, body: { images, name, remove } })),
          ),
        ),
      );
  };
  const disabled = !count || act.isPending;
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
          <Menu.Item onClick={() => sendBack.mutate()}>{t("sendBack")}</Menu.Item>
          <Menu.Item onClick={() => act.mutate(withdraw)}>{t("withdraw")}</Menu.Item>
          <Menu.Item onClick={() => act.mutate(makeGold)}>{t("makeGold")}</Menu.Item>
          <Menu.Item onClick={() => tag(false)}>{t("addTag")}</Menu.Item>
          <Menu.Item onClick={() => tag(true)}>{t("removeTag")}</Menu.Item>
          <Menu.Item onClick={() => act.mutate(blur)}>{t("blurDeclared")}</Menu.Item>
          <Menu.Item c="var(--wrong)" onClick={() => act.mutate(erase)}>
            {t("erase")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Text role="status" size="sm">
        {!count && act.data}
      </Text>
      <ErrorAlert error={act.error ?? sendBack.error} />
      {sendBack.data && (
        <SendBackDialog
          projectId={projectId}
          of={{ images: sendBack.data }}
          close={(sent) => {
            sendBack.reset();
            if (sent) done();
          }}
        />
      )}
    </>
  );
}
