import { Button, Stack } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ComponentType, type ReactNode, lazy as reactLazy, useState } from "react";
import { answer, api } from "../api/client";
import { term } from "../language/terms";
import { Problem } from "./feedback";

type Module<Props> = { default: ComponentType<Props> };

/** React's `lazy`, but a script that can't be loaded leaves the rest of the page alone and can be tried again. */
export function lazy<Props extends object>(load: () => Promise<Module<Props>>) {
  let module: Module<Props> | undefined;
  const again = async () => {
    module = await load().catch(() => undefined);
  };
  return reactLazy(() =>
    load().catch(async (): Promise<Module<Props>> => {
      if (await upgraded()) window.location.reload();
      return {
        default: (props) => <Retry again={again} show={() => module && <module.default {...props} />} />,
      };
    }),
  );
}

/** Shows what `show` gives, once `again` has loaded it. */
function Retry({ again, show }: { again(): Promise<void>; show(): ReactNode }) {
  const [trying, setTrying] = useState(false);
  const retry = async (mayReload: boolean) => {
    setTrying(true);
    await again();
    // Some browsers remember a failed script until the page is loaded again.
    if (!show() && mayReload && (await serverAnswers())) window.location.reload();
    setTrying(false);
  };
  useWindowEvent("online", () => show() || retry(false));
  return (
    show() ?? (
      <Stack align="center" p="md">
        <Problem error={term("offline")} />
        <Button loading={trying} onClick={() => retry(true)}>
          {term("retry")}
        </Button>
      </Stack>
    )
  );
}

function serverAnswers(): Promise<boolean> {
  return answer(api.GET("/api/session")).then(
    () => true,
    () => false,
  );
}

/** Whether the server now has other pages than these, whose scripts are then gone. */
async function upgraded(): Promise<boolean> {
  if (!(await serverAnswers())) return false;
  const entry = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  const page = await fetch("/")
    .then((response) => (response.ok ? response.text() : entry))
    .catch(() => entry);
  return !page.includes(entry);
}
