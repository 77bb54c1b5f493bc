/** How the photo is looked at and blurred: the tools that every editor and the review screen share. */

import {
  IconBlurOff,
  IconBrightnessUp,
  IconCar,
  IconEyeOff,
  IconFaceId,
  IconMaximize,
  IconZoomIn,
  IconZoomOut,
} from "@tabler/icons-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Api } from "../api/client";
import type { Photo } from "../photo/photo";
import { useBlurring } from "../photo/useBlurring";
import { rememberOwnBlurs, useOwnBlurs } from "../photo/useOwnBlurs";
import { Viewport } from "../photo/viewport";
import type { Tool } from "./keys";
import { find, type Shortcut } from "./keys";
import { t } from "./words";

const BRIGHTNESS = [1, 1.6, 2.5, 0.65];
const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];

export type View = ReturnType<typeof useView>;

/** `work` is a value that every edit replaces. Until the next edit after a blur, the undo key undoes the blur. */
export function useView(photo: Photo, work: unknown) {
  const [viewport] = useState(() => new Viewport(photo));
  const [step, setStep] = useState(0);
  const [hidden, setHidden] = useState(false);
  const [workAtBlur, setWorkAtBlur] = useState<unknown>(null);
  const { newest, undoing } = useOwnBlurs(photo.source);
  const blurring = useBlurring(photo.source, (changed) => {
    setWorkAtBlur(work);
    rememberOwnBlurs(changed);
  });
  const busy = blurring.busy || undoing.isPending;
  const error = blurring.error ?? undoing.error;
  const undoBlur: Tool = {
    keys: ["V"],
    label: t("undoBlur"),
    icon: IconBlurOff,
    disabled: !newest || busy,
    run: () => newest && !busy && undoing.mutate(newest, { onSuccess: () => setWorkAtBlur(null) }),
  };
  const toggleBlur = (kind: Api["CoverKind"]) => {
    if (undoing.error) undoing.reset();
    blurring.toggle(kind);
  };
  const tools: Tool[] = [
    { keys: ["+"], label: t("zoomIn"), icon: IconZoomIn, repeats: true, run: () => viewport.zoom(1.4) },
    { keys: ["-"], label: t("zoomOut"), icon: IconZoomOut, repeats: true, run: () => viewport.zoom(1 / 1.4) },
    { keys: ["W"], label: t("fit"), icon: IconMaximize, run: () => viewport.fit() },
    {
      keys: ["B"],
      label: t("brightness"),
      icon: IconBrightnessUp,
      pressed: step > 0,
      run: () => setStep((step + 1) % BRIGHTNESS.length),
    },
    { keys: ["H"], label: t("hide"), icon: IconEyeOff, pressed: hidden, run: () => setHidden(!hidden) },
    {
      keys: ["O"],
      label: t("blurFace"),
      icon: IconFaceId,
      pressed: blurring.kind === "face",
      run: () => toggleBlur("face"),
    },
    {
      keys: ["U"],
      label: t("blurPlate"),
      icon: IconCar,
      pressed: blurring.kind === "plate",
      run: () => toggleBlur("plate"),
    },
    undoBlur,
  ];

  // Any key or control but these tools disarms the blur, so that no drag meant for something else blurs.
  const disarm = useEffectEvent((event: Event) => {
    const stays =
      event instanceof KeyboardEvent
        ? MODIFIERS.includes(event.key) || find(tools, event)
        : (event.target as Element).closest(".photo-canvas, .view-tools");
    if (stays) return;
    blurring.disarm();
    // Esc does nothing more.
    if (event instanceof KeyboardEvent && event.key === "Escape") event.preventDefault();
  });
  useEffect(() => {
    if (!blurring.kind) return;
    const stop = new AbortController();
    for (const name of ["keydown", "click"])
      window.addEventListener(name, disarm, { signal: stop.signal, capture: true });
    return () => stop.abort();
  }, [blurring.kind]);

  const blurIsLast = busy || (workAtBlur === work && !!newest);
  const undoKeys: Shortcut[] = [
    { keys: ["Ctrl+Z"], label: undoBlur.label, inFields: true, run: undoBlur.run },
    { keys: ["Z"], label: undoBlur.label, run: undoBlur.run },
  ];
  const gestures: [string, string][] = [
    [t("wheel"), t("wheelDoes")],
    [t("pan"), t("panDoes")],
  ];
  return {
    viewport,
    brightness: BRIGHTNESS[step],
    hidden,
    blurring,
    error,
    tools,
    gestures,
    /** Set while a blur is the last thing that was done. */
    undo: blurIsLast ? undoBlur.run : undefined,
    /** These go before the editor's own. */
    shortcuts: blurIsLast ? undoKeys : [],
  };
}
