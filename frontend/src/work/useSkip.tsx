import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { onSubmitFields } from "../shell/forms";
import { t } from "./messages";
import type { Shortcut } from "./shortcuts";
import { ignoreSecondClick } from "./useSubmitGuard";

/** The button that skips a task after asking why, and its shortcut. */
export function useSkip(skip: (reason: string) => void) {
  const [asking, setAsking] = useState(false);
  const shortcut: Shortcut = { keys: ["P"], label: t("skip"), run: () => setAsking(true) };
  const button = (
    <>
      <Button variant="default" size="xs" flex="none" onClick={() => setAsking(true)}>
        {t("skip")}
      </Button>
      {asking && (
        <Modal opened onClose={() => setAsking(false)} title={t("skipWhy")} size="sm">
          <Stack gap="xs">
            {(["blurry", "foreign", "unsuitable"] as const).map((reason, index) => (
              <Button
                key={reason}
                variant="default"
                data-autofocus={index === 0 || undefined}
                onClick={(event) => {
                  ignoreSecondClick(event);
                  skip(reason);
                }}
              >
                {t(reason)}
              </Button>
            ))}
            <form onSubmit={onSubmitFields((field) => skip(field("reason")))}>
              <TextInput name="reason" label={t("other")} maxLength={200} required withAsterisk={false} />
              <Button type="submit" fullWidth mt="xs" onClick={ignoreSecondClick}>
                {t("skip")}
              </Button>
            </form>
          </Stack>
        </Modal>
      )}
    </>
  );
  return { shortcut, button };
}
