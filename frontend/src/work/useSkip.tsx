import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import type { Point } from "../geometry/points";
import { onSubmitFields } from "../shell/forms";
import { t } from "./messages";
import type { Shortcut } from "./shortcuts";
import { ignoreSecondClick } from "./useSubmitGuard";

const REASONS = ["blurry", "foreign", "unsuitable"] as const;

export function skipReason(reason: string): string {
  const known = REASONS.find((one) => one === reason);
  return known ? t(known) : reason;
}

/** The button that skips a task after asking why, and its shortcut. With `ask`, it also offers a question. */
export function useSkip(
  skip: (reason: string) => void,
  ask?: (text: string, points: Point[] | null) => void,
) {
  /** The selected line, which a question is pinned to. */
  const line = useRef<Point[] | null>(null);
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
            {REASONS.map((reason, index) => (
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
            {ask && (
              <form
                onSubmit={onSubmitFields(
                  (field) => field("question").trim() && ask(field("question"), line.current),
                )}
              >
                <TextInput
                  name="question"
                  label={t(line.current ? "askOfLine" : "askOfPhoto")}
                  description={t("askAbout")}
                  maxLength={1000}
                  required
                  withAsterisk={false}
                />
                <Button type="submit" variant="light" fullWidth mt="xs" onClick={ignoreSecondClick}>
                  {t("ask")}
                </Button>
              </form>
            )}
          </Stack>
        </Modal>
      )}
    </>
  );
  const pin = (points: Point[] | null) => {
    line.current = points;
  };
  return { shortcut, button, pin };
}
