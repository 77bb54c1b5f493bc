import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, answer, api } from "../api/client";
import type { Point } from "../geometry/points";
import { boxing } from "./boxing";
import type { Mark } from "./marks";
import { showPhoto } from "./photo";

/** While a kind is chosen, the next drag on the photo blurs what it spans. */
export function useBlurring(source: Api["Photo"], then?: () => void) {
  const [kind, setKind] = useState<Api["CoverKind"] | null>(null);
  const [points, setPoints] = useState<Point[] | null>(null);
  const sending = useMutation({
    mutationFn: (body: { kind: Api["CoverKind"]; points: Point[] }) =>
      answer(api.POST("/api/photos/{key}/covers", { params: { path: { key: source.key } }, body })).then(
        showPhoto,
      ),
    onSuccess: then,
    onSettled: () => setPoints(null),
  });
  const press = boxing(source, setPoints, (box) => {
    if (kind) sending.mutate({ kind, points: box });
    setKind(null);
  });
  const toggle = (chosen: Api["CoverKind"]) => {
    sending.reset();
    setKind(kind === chosen ? null : chosen);
  };
  const mark: Mark = { points, text: "", look: "rejected", rough: true };
  return { kind, toggle, press, mark, error: sending.error };
}
