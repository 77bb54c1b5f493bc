import { Alert } from "@mantine/core";
import type { ReactNode } from "react";
import { term } from "../i18n/terms";

/** A message shown over the photo or the page. */
export function Toast({ bad, close, children }: { bad?: boolean; close?(): void; children: ReactNode }) {
  return (
    <Alert
      color={bad ? "red" : "jade"}
      bg={bad ? "var(--wrong-paper)" : "jade.0"}
      p="sm"
      withCloseButton={!!close}
      closeButtonLabel={term("close")}
      onClose={close}
    >
      {children}
    </Alert>
  );
}
