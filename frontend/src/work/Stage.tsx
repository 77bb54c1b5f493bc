import { type ComponentProps, Fragment, type ReactNode } from "react";
import type { Point } from "../geometry/points";
import type { Mark } from "../photo/marks";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import type { Gesture } from "../photo/pointers";
import { Problem } from "../shell/feedback";
import type { Tool } from "./keys";
import type { View } from "./view";
import { t } from "./words";

interface Props extends Omit<ComponentProps<typeof PhotoCanvas>, "viewport"> {
  view: View;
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
        {tools.map((group) => (
          <Fragment key={group[0]?.label}>
            {group.map((tool) => (
              <ToolButton key={tool.label} {...tool} pressed={tool.pressed && !blurring.kind} />
            ))}
            <hr />
          </Fragment>
        ))}
        <div className="view-tools">
          {view.tools.map((tool) => (
            <ToolButton key={tool.label} {...tool} />
          ))}
        </div>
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
      {(blurring.kind || view.error) && (
        <div className="stage-note" role="status">
          {view.error ? <Problem error={t("blurFailed", { cause: view.error.message })} /> : t("blurHint")}
        </div>
      )}
    </div>
  );
}

function ToolButton({ icon: Icon, keys, label, run, pressed, disabled }: Tool) {
  const key = keys.at(-1);
  return (
    <button
      type="button"
      className="tool"
      aria-label={label}
      title={`${label} (${key === "Escape" ? "Esc" : `Alt+${key}`})`}
      aria-pressed={pressed}
      disabled={disabled}
      // The caret stays in its field.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => run()}
    >
      <Icon size={20} stroke={1.7} />
    </button>
  );
}
