/** Whether a person's work has reached the server. */

import { Alert, Anchor, Group, Text } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUp } from "@tabler/icons-react";
import { term } from "../language/terms";
import { useWatched } from "../shell/observable";
import type { Draft } from "./draft";
import type { Outbox } from "./outbox";
import { t } from "./words";

export function DeliveryState({ outbox, draft }: { outbox: Outbox; draft?: Draft }) {
  const count = useWatched(outbox).waiting().length;
  const stuck = count ? outbox.trouble : draft?.trouble;
  const Icon = stuck ? IconCloudOff : count || draft?.unsaved ? IconCloudUp : IconCloudCheck;
  const text = count
    ? t(stuck ? "unsent" : "sending", { count })
    : t(stuck ? "keptHere" : draft?.unsaved ? "saving" : "saved");
  return (
    <Group
      role="status"
      aria-live={stuck ? "polite" : "off"}
      gap={5}
      wrap="nowrap"
      c={stuck ? "var(--wrong)" : "dimmed"}
      title={text}
      miw={18}
    >
      <Icon size={18} style={{ flex: "none" }} />
      <Text size="sm" truncate className={stuck ? undefined : "wide-only"}>
        {text}
      </Text>
    </Group>
  );
}

export function Refusals({ outbox }: { outbox: Outbox }) {
  return useWatched(outbox)
    .refused()
    .map(({ lease, ending, refusal }) => (
      <Alert
        key={lease}
        color="red"
        bg="#fdecea"
        p="sm"
        withCloseButton
        closeButtonLabel={term("close")}
        onClose={() => outbox.dismiss(lease)}
      >
        {t("refused", { cause: refusal?.detail })}{" "}
        <Anchor
          inherit
          underline="always"
          download={`label-${lease}.json`}
          href={`data:application/json,${encodeURIComponent(JSON.stringify(ending))}`}
        >
          {t("keepCopy")}
        </Anchor>
      </Alert>
    ));
}
