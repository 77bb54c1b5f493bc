import { Button, type ButtonProps } from "@mantine/core";
import { type ComponentProps, useState } from "react";
import { t } from "./messages";
import { SendBackDialog } from "./SendBackDialog";

type Props = Omit<ComponentProps<typeof SendBackDialog>, "close"> & ButtonProps & { label?: string };

export function SendBackButton({ projectId, of, kind, label = t("sendBack"), ...button }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="default" size="xs" {...button} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && <SendBackDialog {...{ projectId, of, kind }} close={() => setAsking(false)} />}
    </>
  );
}
