/** The zoom, brightness and blur tools that all editors and the review screen share. */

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
import { useBlurTool } from "../photo/useBlurTool";
import { rememberOwnBlurs, useOwnBlurs } from "../photo/useOwnBlurs";
import { Viewport } from "../photo/viewport";
import { t } from "./messages";
import type { Tool } from "./shortcuts";
import { findShortcut, type Shortcut } from "./shortcuts";

const BRIGHTNESS = [1, 1.6, 2.5, 0.65];
const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];

export type ViewTools = ReturnType<typeof useViewTools>;

/**
 * `editState` is any value that each edit replaces. Until the next edit after a blur, the undo key undoes the
 * blur.
 */
export function useViewTools(photo: Photo, editState: unknown) {
  const [viewport] = useState(() => new Viewport(photo));
  const [step, setStep] = useState(0);
  const [hidden, setHidden] = useState(false);
  const [editStateAtBlur, setEditStateAtBlur] = useState<unknown>(null);
  const { newest, undoing } = useOwnBlurs(photo.source);
  const blurTool = useBlurTool(photo.source, (changed) => {
    setEditStateAtBlur(editState);
    rememberOwnBlurs(changed);
  });
  const busy = blurTool.busy || undoing.isPending;
  const error = blurTool.error ?? undoing.error;
  const undoBlur: Tool = {
    keys: ["V"],
    label: t("undoBlur"),
    icon: IconBlurOff,
    disabled: !newest || busy,
    run: () => newest && !busy && undoing.mutate(newest, { onSuccess: () => setEditStateAtBlur(null) }),
  };
  const toggleBlur = (kind: Api["CoverKind"]) => {
    if (undoing.error) undoing.reset();
    blurTool.toggle(kind);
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
      pressed: blurTool.kind === "face",
      run: () => toggleBlur("face"),
    },
    {
      keys: ["U"],
      label: t("blurPlate"),
      icon: IconCar,
      pressed: blurTool.kind === "plate",
      run: () => toggleBlur("plate"),
    },
    undoBlur,
  ];

  // Any key or control outside these tools deactivates the blur tool, so that no later drag blurs by accident.
  const deactivate = useEffectEvent((event: Event) => {
    const stays =
      event instanceof KeyboardEvent
        ? MODIFIERS.includes(event.key) || findShortcut(tools, event)
        : (event.target as Element).closest(".photo-canvas, .view-tools");
    if (stays) return;
    blurTool.deactivate();
    // Esc only deactivates the tool.
    if (event instanceof KeyboardEvent && event.key === "Escape") event.preventDefault();
  });
  useEffect(() => {
    if (!blurTool.kind) return;
    const stop = new AbortController();
    for (const name of ["keydown", "click"])
      window.addEventListener(name, deactivate, { signal: stop.signal, capture: true });
    return () => stop.abort();
  }, [blurTool.kind]);

  const blurIsLast = busy || (editStateAtBlur === editState && !!newest);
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
    blurTool,
    error,
    tools,
    gestures,
    /** Set while the last action was a blur. */
    undo: blurIsLast ? undoBlur.run : undefined,
    /** These take precedence over the editor's shortcuts. */
    shortcuts: blurIsLast ? undoKeys : [],
  };
}
