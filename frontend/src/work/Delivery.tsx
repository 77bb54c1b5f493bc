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
  const refused = useWatched(outbox).refused();
  return [...new Set(refused.map(({ refusal }) => refusal?.detail))].map((cause) => {
    const parcels = refused.filter(({ refusal }) => refusal?.detail === cause);
    const copy = encodeURIComponent(
      JSON.stringify(parcels.map(({ lease, ending }) => ({ lease, ...ending }))),
    );
    const dismiss = () => {
      for (const { lease } of parcels) outbox.dismiss(lease);
    };
    return (
      <Alert
        key={cause}
        color="red"
        bg="var(--wrong-paper)"
        p="sm"
        withCloseButton
        closeButtonLabel={term("close")}
        onClose={dismiss}
      >
        {t("refused", { cause, count: parcels.length })}{" "}
        <Anchor inherit underline="always" download="labels.json" href={`data:application/json,${copy}`}>
          {t("keepCopy")}
        </Anchor>
      </Alert>
    );
  });
}
