import { MantineProvider } from "@mantine/core";
import type { PropsWithChildren } from "react";
import { useLocation } from "wouter";
import { colours, theme } from "./theme";

const EDITORS = /^\/projects\/\d+\/(label|edit|review)(\/|$)/;

/** Pages are light or dark as the user or their system prefers. The editors look the same for everybody. */
export function Themed({ children }: PropsWithChildren) {
  const [location] = useLocation();
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={colours}
      defaultColorScheme="auto"
      forceColorScheme={EDITORS.test(location) ? "light" : undefined}
    >
      {children}
    </MantineProvider>
  );
}
