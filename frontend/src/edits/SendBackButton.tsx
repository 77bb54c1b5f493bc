import { Button, type ButtonProps } from "@mantine/core";
import { type ComponentProps, useState } from "react";
import { t } from "./messages";
import { SendBackDialog } from "./SendBackDialog";

type Props = Omit<ComponentProps<typeof SendBackDialog>, "close"> &
  ButtonProps & {
    label?: string;
    /** Called on a click. If it returns false, the dialog stays closed. */
    mayOpen?(): boolean;
    onSent?(): void;
  };

export function SendBackButton({
  projectId,
  of,
  kind,
  label = t("sendBack"),
  mayOpen,
  onSent,
  ...button
}: Props) {
  const [asking, setAsking] = useState(false);
  const close = (sent: boolean) => {
    setAsking(false);
    if (sent) onSent?.();
  };
  return (
    <>
      <Button variant="default" size="xs" {...button} onClick={() => setAsking(mayOpen?.() ?? true)}>
        {label}
      </Button>
      {asking && <SendBackDialog {...{ projectId, of, kind }} close={close} />}
    </>
  );
}
