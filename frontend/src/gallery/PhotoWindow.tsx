import { ActionIcon, Group, Modal, Text } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useEffect } from "react";
import { Redirect } from "wouter";
import type { Api } from "../api/client";
import { formatCount } from "../i18n/formats";
import type { UrlState } from "../shell/urlState";
import { t } from "./messages";
import { PhotoDetail, useImage } from "./PhotoDetail";

interface Props {
  projectId: number;
  url: UrlState;
  total: number | undefined;
  cards: { data: Api["Card"][] | undefined; hasNextPage: boolean; fetchNextPage(): unknown };
}

/** The photo that the page's address names, with the way to its neighbours in the gallery. */
export function PhotoWindow({ url, ...props }: Props) {
  const imageId = Number(url.values.photo);
  return imageId ? <OpenPhoto {...props} {...{ url, imageId }} /> : null;
}

function OpenPhoto({ projectId, url, total, cards, imageId }: Props & { imageId: number }) {
  const { data: shown = [], hasNextPage, fetchNextPage } = cards;
  const at = shown.findIndex(({ id }) => id === imageId);
  const isLast = at === shown.length - 1;
  useEffect(() => void (isLast && hasNextPage && fetchNextPage()), [isLast, hasNextPage, fetchNextPage]);
  const neighbour = (step: number) => (at < 0 ? undefined : shown[at + step]);
  const go = (step: number) => neighbour(step) && url.change({ photo: String(neighbour(step)?.id) }, true);
  const close = () => url.change({ photo: undefined });
  // A dialog over this window has the keys to itself.
  const ifOnTop = (run: () => unknown) => () =>
    document.querySelectorAll("[role=dialog]").length === 1 && run();
  useHotkeys([
    ["ArrowLeft", ifOnTop(() => go(-1))],
    ["ArrowRight", ifOnTop(() => go(1))],
  ]);
  useWindowEvent("keydown", (event) => event.key === "Escape" && ifOnTop(close)(), { capture: true });
  const button = (step: number, label: string, Icon: typeof IconChevronLeft) => (
    <ActionIcon
      variant="default"
      aria-label={label}
      title={label}
      disabled={!neighbour(step)}
      onClick={() => go(step)}
    >
      <Icon size={18} />
    </ActionIcon>
  );
  const detail = useImage(imageId).data;
  const image = detail ?? shown[at];
  if (detail && detail.project !== projectId)
    return <Redirect to={`/projects/${detail.project}/photos?photo=${imageId}`} replace />;
  return (
    <Modal
      opened
      onClose={close}
      closeOnEscape={false}
      title={<span style={{ overflowWrap: "anywhere" }}>{image?.path ?? t("photos")}</span>}
      size={1400}
    >
      <PhotoDetail {...{ projectId, imageId }}>
        <Group gap="xs" ml="auto">
          {at >= 0 && total !== undefined && (
            <Text size="sm" c="dimmed">
              {formatCount(at + 1)} / {formatCount(total)}
            </Text>
          )}
          {button(-1, t("previous"), IconChevronLeft)}
          {button(1, t("next"), IconChevronRight)}
        </Group>
      </PhotoDetail>
    </Modal>
  );
}
