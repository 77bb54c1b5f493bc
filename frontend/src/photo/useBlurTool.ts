import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import type { Point } from "../geometry/points";
import { boxGesture } from "./boxGesture";
import { replaceCachedPhoto } from "./photo";
import type { Shape } from "./shapes";

/** The blur tool. While a kind (face or plate) is active, the next drag on the photo blurs that box. */
export function useBlurTool(source: Api["Photo"], onBlurred?: (changed: Api["CurrentPhoto"]) => unknown) {
  const [kind, setKind] = useState<Api["CoverKind"] | null>(null);
  const [points, setPoints] = useState<Point[] | null>(null);
  const sending = useMutation({
    mutationFn: async (body: { kind: Api["CoverKind"]; points: Point[] }) => {
      const params = { path: { key: source.key } };
      const changed = await unwrap(api.POST("/api/photos/{key}/covers", { params, body }));
      await replaceCachedPhoto(changed);
      return changed;
    },
    onSuccess: (changed) => onBlurred?.(changed),
    onSettled: () => setPoints(null),
  });
  // A drag outlives the render that started it, and the tool may be deactivated during the drag.
  const activeKind = useRef(kind);
  activeKind.current = kind;
  const press = boxGesture(
    source,
    (box) => setPoints(activeKind.current && box),
    (box) => {
      if (activeKind.current) sending.mutate({ kind: activeKind.current, points: box });
      setKind(null);
    },
  );
  const activate = (selected: Api["CoverKind"] | null) => {
    if (sending.error) sending.reset();
    setPoints(null);
    setKind(selected);
  };
  const toggle = (selected: Api["CoverKind"]) => activate(kind === selected ? null : selected);
  const shape: Shape = { points, text: "", appearance: "rejected", rough: true };
  return {
    kind,
    toggle,
    deactivate: () => activate(null),
    press,
    shape,
    busy: sending.isPending,
    error: sending.error,
  };
}
