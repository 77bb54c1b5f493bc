import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Api, ApiError, answer, api } from "../api/client";
import { bounds, corners, inside, type Point, under } from "../geometry/points";
import { faultName } from "../language/terms";
import { type Mark, marksOf } from "../photo/marks";
import type { Photo } from "../photo/photo";
import type { Gesture } from "../photo/pointers";
import { Activity, secondsAgo } from "../work/activity";
import { KeyHint } from "../work/KeyMap";
import { leaveField, once, type Shortcut } from "../work/keys";
import { LineList } from "../work/LineList";
import { Stage, useView } from "../work/Stage";
import { type Frame, Workbench } from "../work/Workbench";
import { type Entry, InspectionRow } from "./InspectionRow";
import { t } from "./words";

interface Props {
  item: Api["ReviewItem"];
  photo: Photo;
  frame: Frame;
  /** Go on, with the check as it now stands, or the reason why this photo is no longer the reviewer's. */
  next(result: Api["Check"] | Error): Promise<unknown>;
}

const FAULTS: Record<Api["TaskKind"], Api["FaultKind"][]> = {
  full: ["text", "box", "extra", "illegible"],
  weak: ["text", "box", "extra"],
  confirm: ["box"],
};

export function Inspection({ item, photo, frame, next }: Props) {
  const view = useView(photo);
  // The marks outlast a reload.
  const kept = `streetscribe:review:${item.id}:${item.photo.url}`;
  const params = { path: { item_id: item.id } };
  const [entries, setEntries] = useState(
    (): Entry[] =>
      JSON.parse(sessionStorage.getItem(kept) ?? "null") ??
      marksOf(item.labels).map((mark, line) => ({ mark, line, fault: null, remark: "" })),
  );
  useEffect(() => {
    if (entries.some(({ fault }) => fault)) sessionStorage.setItem(kept, JSON.stringify(entries));
    else sessionStorage.removeItem(kept);
  }, [kept, entries]);
  const [chosen, setChosen] = useState(-1);
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const [activity] = useState(
    () =>
      new Activity((moments) =>
        answer(
          api.POST("/api/review-items/{item_id}/activity", {
            params,
            body: { activity: moments },
            keepalive: true,
          }),
        ),
      ),
  );
  useEffect(() => activity.start(), [activity]);

  const faults = entries.flatMap(({ fault, line, mark, remark }) =>
    fault ? [{ kind: fault, line, remark, points: line === null ? mark.points : null }] : [],
  );
  const verdict = useMutation({
    mutationFn: () =>
      answer(
        api.POST("/api/review-items/{item_id}/verdict", {
          params,
          body: { faults, activity: secondsAgo(activity.moments) },
        }),
      ),
    onSuccess: (check) => {
      sessionStorage.removeItem(kept);
      return next(check);
    },
    onError: (error) => error instanceof ApiError && error.status === 409 && next(error),
  });
  const send = () => verdict.isPending || verdict.mutate();

  const kinds = FAULTS[item.kind];
  const change = (index: number, fields: Partial<Entry>) => {
    const changed = entries.map((entry, at) => (at === index ? { ...entry, ...fields } : entry));
    setEntries(changed.filter(({ line, fault }) => line !== null || fault));
  };
  const choose = (index: number) => {
    const points = entries[index]?.mark.points;
    if (index !== chosen) leaveField();
    setChosen(index);
    if (points) view.viewport.reveal(points);
  };
  const addMissed = (points: Point[] | null) => {
    if (item.kind === "confirm") return;
    setEntries([
      ...entries,
      { mark: { points, text: "", look: "wrong", rough: true }, line: null, fault: "missed", remark: "" },
    ]);
    setChosen(entries.length);
  };
  const marks = entries.map(
    ({ mark, fault }, index): Mark => ({
      ...mark,
      look: fault ? "wrong" : mark.look,
      chosen: index === chosen,
    }),
  );
  const press = (from: Point): Gesture => {
    const boxTo = (to: Point) => corners(bounds([inside(from, photo), inside(to, photo)]));
    leaveField();
    return {
      drag: (to) => setDragged(boxTo(to)),
      cancel: () => setDragged(null),
      end: (to, moved) => {
        setDragged(null);
        if (moved) addMissed(boxTo(to));
        else setChosen(marks.indexOf(under(marks, to) as Mark));
      },
    };
  };
  const entry = entries[chosen];
  const shortcuts: Shortcut[] = [
    { keys: ["Enter", "Ctrl+Enter"], label: t("verdict"), inFields: true, run: send },
    {
      keys: ["ArrowUp", "ArrowDown"],
      label: t("move"),
      inFields: true,
      repeats: true,
      run: ({ key }) =>
        choose(Math.min(Math.max(chosen + (key === "ArrowUp" ? -1 : 1), 0), entries.length - 1)),
    },
    ...kinds.map((kind, index) => ({
      keys: [`${index + 1}`],
      label: faultName(kind),
      run: () =>
        entry && entry.line !== null && change(chosen, { fault: entry.fault === kind ? null : kind }),
    })),
    { keys: ["M"], label: faultName("missed"), run: () => addMissed(null) },
    {
      keys: ["L"],
      label: t("zoomToLine"),
      run: () => entry?.mark.points && view.viewport.zoomTo(entry.mark.points),
    },
    { keys: ["Escape"], label: t("leave"), inFields: true, run: leaveField },
    ...view.tools,
  ];

  return (
    <Workbench
      {...frame}
      shortcuts={shortcuts}
      gestures={[[t("drag"), t("dragDoes")], ...view.gestures]}
      actions={
        <Button
          size="xs"
          flex="none"
          color={faults.length ? "red" : undefined}
          loading={verdict.isPending}
          onClick={once(send)}
        >
          {faults.length ? t("sendFaults", { count: faults.length }) : t("allRight")}
          <KeyHint>Enter</KeyHint>
        </Button>
      }
    >
      <Stage
        {...{ photo, view, press }}
        cursor="crosshair"
        marks={[...marks, { points: dragged, text: "", look: "wrong", rough: true }]}
      />
      <div className="side">
        {!entries.length && (
          <Text c="dimmed" ta="center" mt="xl">
            {t("noText")}
          </Text>
        )}
        <LineList
          label={t("lines")}
          items={entries}
          chosen={chosen}
          row={(one, index, top) => (
            <InspectionRow
              key={index}
              {...{ photo, kinds, top }}
              entry={one}
              number={index + 1}
              chosen={index === chosen}
              choose={() => choose(index)}
              change={(fields) => change(index, fields)}
            />
          )}
        />
        <div className="hint" role="status" data-warning={verdict.error ? "" : undefined}>
          {verdict.error?.message ?? t(`${item.kind}Hint`)}
        </div>
      </div>
    </Workbench>
  );
}
