import "@mantine/core/styles.css";
import "./shell/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { queryClient } from "./api/client";
import { loadChineseFontIfMissing } from "./shell/font";
import { Themed } from "./shell/Themed";

loadChineseFontIfMissing().catch((error) => console.warn(error));

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <Themed>
      <App />
    </Themed>
  </QueryClientProvider>,
);
