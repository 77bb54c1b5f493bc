import "@mantine/core/styles.css";
import "./shell/base.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { queryClient } from "./api/client";
import { loadChineseFontIfMissing } from "./shell/font";
import { colours, theme } from "./shell/theme";

loadChineseFontIfMissing().catch((error) => console.warn(error));

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <MantineProvider theme={theme} cssVariablesResolver={colours} forceColorScheme="light">
      <App />
    </MantineProvider>
  </QueryClientProvider>,
);
