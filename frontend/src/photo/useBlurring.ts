import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { type Api, answer, api } from "../api/client";
import type { Point } from "../geometry/points";
import { boxing } from "./boxing";
import type { Mark } from "./marks";
import { showPhoto } from "./photo";

/** While a kind is chosen, the next drag on the photo blurs what it spans. */
export function useBlurring(source: Api["Photo"], then?: (changed: Api["CurrentPhoto"]) => unknown) {
  const [kind, setKind] = useState<Api["CoverKind"] | null>(null);
  const [points, setPoints] = useState<Point[] | null>(null);
  const sending = useMutation({
    mutationFn: async (body: { kind: Api["CoverKind"]; points: Point[] }) => {
      const params = { path: { key: source.key } };
      const changed = await answer(api.POST("/api/photos/{key}/covers", { params, body }));
      await showPhoto(changed);
      return changed;
    },
    onSuccess: (changed) => then?.(changed),
    onSettled: () => setPoints(null),
  });
  // A drag outlives the render that began it, and the tool may be disarmed in the middle.
  const armed = useRef(kind);
  armed.current = kind;
  const press = boxing(
    source,
    (box) => setPoints(armed.current && box),
    (box) => {
      if (armed.current) sending.mutate({ kind: armed.current, points: box });
      setKind(null);
    },
  );
  const arm = (chosen: Api["CoverKind"] | null) => {
    if (sending.error) sending.reset();
    setPoints(null);
    setKind(chosen);
  };
  const toggle = (chosen: Api["CoverKind"]) => arm(kind === chosen ? null : chosen);
  const mark: Mark = { points, text: "", look: "rejected", rough: true };
  return {
    kind,
    toggle,
    disarm: () => arm(null),
    press,
    mark,
    busy: sending.isPending,
    error: sending.error,
  };
}
