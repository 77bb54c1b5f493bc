import { type ComponentProps, Fragment, type ReactNode } from "react";
import type { Point } from "../geometry/points";
import { PhotoCanvas } from "../photo/PhotoCanvas";
import type { Gesture } from "../photo/pointers";
import type { Shape } from "../photo/shapes";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";
import type { Tool } from "./shortcuts";
import type { ViewTools } from "./useViewTools";

interface Props extends Omit<ComponentProps<typeof PhotoCanvas>, "viewport"> {
  view: ViewTools;
  tools?: Tool[][];
  /** Takes over the pointer, and shows its own shape and panel. */
  overlay?: { shape: Shape; press(from: Point): Gesture; panel: ReactNode } | null | undefined;
}

export function CanvasPanel({ view, tools = [], overlay, shapes, ...canvas }: Props) {
  const { blurTool } = view;
  const shown = view.hidden ? shapes.filter(({ appearance }) => appearance === "drawing") : shapes;
  const extra = [blurTool.shape, ...(overlay ? [overlay.shape] : [])].filter(({ points }) => points);
  return (
    <div className="canvas-panel">
      <div className="tools">
        {tools.map((group) => (
          <Fragment key={group[0]?.label}>
            {group.map((tool) => (
              <ToolButton key={tool.label} {...tool} pressed={tool.pressed && !blurTool.kind} />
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
        shapes={extra.length ? [...shown, ...extra] : shown}
        {...(overlay && { press: overlay.press, hover: undefined, cursor: "crosshair" })}
        {...(blurTool.kind && { press: blurTool.press, hover: undefined, cursor: "crosshair" })}
      />
      {overlay?.panel}
      {(blurTool.kind || view.error) && (
        <div className="canvas-panel-note" role="status">
          {view.error ? <ErrorAlert error={t("blurFailed", { cause: view.error.message })} /> : t("blurHint")}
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
      // Keep the focus in the text field.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => run()}
    >
      <Icon size={20} stroke={1.7} />
    </button>
  );
}
