import { Button, Stack } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ComponentType, type ReactNode, lazy as reactLazy, useState } from "react";
import { api, unwrap } from "../api/client";
import { term } from "../i18n/terms";
import { ErrorAlert } from "./loading";

type Module<Props> = { default: ComponentType<Props> };

/** React's `lazy`, but a script that can't be loaded leaves the rest of the page alone and can be tried again. */
export function lazy<Props extends object>(load: () => Promise<Module<Props>>) {
  let module: Module<Props> | undefined;
  const reload = async () => {
    module = await load().catch(() => undefined);
  };
  return reactLazy(() =>
    load().catch(async (): Promise<Module<Props>> => {
      if (await wasServerUpgraded()) window.location.reload();
      return {
        default: (props) => (
          <LoadRetry reload={reload} show={() => module && <module.default {...props} />} />
        ),
      };
    }),
  );
}

/** A retry button for a failed script. It renders `show()` once `reload` has succeeded. */
function LoadRetry({ reload, show }: { reload(): Promise<void>; show(): ReactNode }) {
  const [trying, setTrying] = useState(false);
  const retry = async (mayReload: boolean) => {
    setTrying(true);
    await reload();
    // Some browsers remember a failed script until the page is loaded again.
    if (!show() && mayReload && (await isServerReachable())) window.location.reload();
    setTrying(false);
  };
  useWindowEvent("online", () => show() || retry(false));
  return (
    show() ?? (
      <Stack align="center" p="md">
        <ErrorAlert error={term("offline")} />
        <Button loading={trying} onClick={() => retry(true)}>
          {term("retry")}
        </Button>
      </Stack>
    )
  );
}

function isServerReachable(): Promise<boolean> {
  return unwrap(api.GET("/api/session")).then(
    () => true,
    () => false,
  );
}

/** Whether the server now serves another build, in which case this build's scripts no longer exist. */
async function wasServerUpgraded(): Promise<boolean> {
  if (!(await isServerReachable())) return false;
  const entry = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  const page = await fetch("/")
    .then((response) => (response.ok ? response.text() : entry))
    .catch(() => entry);
  return !page.includes(entry);
}
