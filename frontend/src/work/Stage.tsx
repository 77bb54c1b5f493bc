import {
  IconBrightnessUp,
  IconCar,
  IconEyeOff,
  IconFaceId,
  IconMaximize,
  IconZoomIn,
  IconZoomOut,
  type TablerIcon,
} from "@tabler/icons-react";
import { type ComponentProps, Fragment, type ReactNode, useState } from "react";
import type { Point } from "../geometry/points";
import type { Mark } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import type { Photo } from "../photo/photo";
import type { Gesture } from "../photo/pointers";
import { useBlurring } from "../photo/useBlurring";
import { Viewport } from "../photo/viewport";
import { Problem } from "../shell/feedback";
import type { Shortcut } from "./keys";
import { t } from "./words";

/** A shortcut that also has a button beside the photo. */
export interface Tool extends Omit<Shortcut, "run"> {
  icon: TablerIcon;
  run(): void;
  pressed?: boolean;
  disabled?: boolean;
}

const BRIGHTNESS = [1, 1.6, 2.5, 0.65];

/** How the photo is looked at, and the tools that change it. */
export function useView(image: Photo) {
  const blurring = useBlurring(image.source);
  const [viewport] = useState(() => new Viewport(image));
  const [step, setStep] = useState(0);
  const [hidden, setHidden] = useState(false);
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
      run: () => blurring.toggle("face"),
    },
    {
      keys: ["U"],
      label: t("blurPlate"),
      icon: IconCar,
      pressed: blurring.kind === "plate",
      run: () => blurring.toggle("plate"),
    },
  ];
  const gestures: [string, string][] = [
    [t("wheel"), t("wheelDoes")],
    [t("pan"), t("panDoes")],
  ];
  return { viewport, brightness: BRIGHTNESS[step], hidden, blurring, tools, gestures };
}

interface Props extends Omit<ComponentProps<typeof PhotoCanvas>, "viewport"> {
  view: ReturnType<typeof useView>;
  tools?: Tool[][];
  /** Takes over the pointer, and shows its own mark and panel. */
  overlay?: { mark: Mark; press(from: Point): Gesture; panel: ReactNode } | null | undefined;
}

export function Stage({ view, tools = [], overlay, marks, ...canvas }: Props) {
  const { blurring } = view;
  const shown = view.hidden ? marks.filter(({ look }) => look === "drawing") : marks;
  const extra = [blurring.mark, ...(overlay ? [overlay.mark] : [])].filter(({ points }) => points);
  return (
    <div className="stage">
      <div className="tools">
        {[...tools, view.tools].map((group, index) => (
          <Fragment key={group[0]?.label}>
            {index > 0 && <hr />}
            {group.map(({ icon: Icon, keys, label, run, pressed, disabled }) => (
              <button
                key={label}
                type="button"
                className="tool"
                aria-label={label}
                title={`${label} (Alt+${keys.at(-1)})`}
                aria-pressed={pressed}
                disabled={disabled}
                // The caret stays in its field.
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => run()}
              >
                <Icon size={20} stroke={1.7} />
              </button>
            ))}
          </Fragment>
        ))}
      </div>
      <PhotoCanvas
        {...canvas}
        viewport={view.viewport}
        brightness={view.brightness}
        marks={extra.length ? [...shown, ...extra] : shown}
        {...(overlay && { press: overlay.press, hover: undefined, cursor: "crosshair" })}
        {...(blurring.kind && { press: blurring.press, hover: undefined, cursor: "crosshair" })}
      />
      {overlay?.panel}
      {(blurring.kind || blurring.error) && (
        <div className="stage-note" role="status">
          {blurring.error ? <Problem error={blurring.error} /> : t("blurHint")}
        </div>
      )}
    </div>
  );
}
