import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Api, ApiError, answer, api } from "../api/client";
import { bounds, corners, distance, inside, type Point, under } from "../geometry/points";
import { faultName } from "../language/terms";
import type { Mark } from "../photo/marks";
import type { Photo } from "../photo/photo";
import type { Gesture } from "../photo/pointers";
import { Activity, secondsAgo } from "../work/activity";
import { KeyHint } from "../work/KeyMap";
import { leaveField, once, type Shortcut } from "../work/keys";
import { LineList } from "../work/LineList";
import { Stage, useView } from "../work/Stage";
import { type Frame, Workbench } from "../work/Workbench";
import { adopted, type Entry, entriesOf, FAULTS, faultsOf, missedAt, toggled } from "./entries";
import { InspectionRow } from "./InspectionRow";
import { t } from "./words";

interface Props {
  item: Api["ReviewItem"];
  queue: Api["ReviewQueueName"];
  photo: Photo;
  frame: Frame;
  /** Go on, with the check as it now stands, or the reason why this photo is no longer the reviewer's. */
  next(result: Api["Check"] | null | Error): Promise<unknown>;
}

/** In screen pixels. */
const CORNER_REACH = 12;

export function Inspection({ item, queue, photo, frame, next }: Props) {
  const view = useView(photo);
  // The marks outlast a reload.
  const kept = `streetscribe:review:${item.id}:${item.photo.url}`;
  const params = { path: { item_id: item.id } };
  const [entries, setEntries] = useState(
    (): Entry[] => JSON.parse(sessionStorage.getItem(kept) ?? "null") ?? entriesOf(item),
  );
  useEffect(() => {
    if (entries.some(({ fault }) => fault)) sessionStorage.setItem(kept, JSON.stringify(entries));
    else sessionStorage.removeItem(kept);
  }, [kept, entries]);
  const [chosen, setChosen] = useState(() =>
    entries.findIndex(({ proposal }) => proposal || item.line !== null),
  );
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

  const faults = faultsOf(entries, item.kind);
  const verdict = useMutation({
    mutationFn: () =>
      answer(
        api.POST("/api/review-items/{item_id}/verdict", {
          params,
          body: { faults, activity: secondsAgo(activity.moments) },
        }),
      ),
    onSuccess: ({ spot_check }) => {
      sessionStorage.removeItem(kept);
      return next(spot_check);
    },
    onError: (error) => error instanceof ApiError && error.status === 409 && next(error),
  });
  const send = () => verdict.isPending || verdict.mutate();

  const change = (index: number, changed: Entry) =>
    setEntries(
      entries.with(index, changed).filter(({ line, fault, proposal }) => line !== null || fault || proposal),
    );
  const choose = (index: number) => {
    const points = entries[index]?.points;
    if (index !== chosen) leaveField();
    setChosen(index);
    if (points) view.viewport.reveal(points);
  };
  const addMissed = (points: Point[] | null) => {
    if (item.kind === "confirm") return;
    setEntries([...entries, missedAt(points)]);
    setChosen(entries.length);
  };
  const entry = entries[chosen];
  const movable = item.kind === "full" && (entry?.fault === "box" || entry?.fault === "missed");
  const marks = entries.map(
    ({ original, points, fault }, index): Mark => ({
      ...original,
      points,
      look: fault ? "wrong" : original.look,
      chosen: index === chosen,
      handles: index === chosen && movable ? "all" : undefined,
    }),
  );
  const press = (from: Point): Gesture => {
    leaveField();
    const reach = CORNER_REACH / view.viewport.scale;
    const corner = entry?.points?.findIndex((point) => distance(point, from) < reach) ?? -1;
    if (movable && entry.points && corner >= 0) {
      const { points } = entry;
      const moveTo = (to: Point) =>
        change(chosen, { ...entry, points: points.with(corner, inside(to, photo)) });
      return { drag: moveTo, cancel: () => change(chosen, entry), end: () => {} };
    }
    const boxTo = (to: Point) => corners(bounds([inside(from, photo), inside(to, photo)]));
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
    ...FAULTS[item.kind].map((kind, index) => ({
      keys: [`${index + 1}`],
      label: faultName(kind),
      run: () => entry && change(chosen, toggled(entry, entry.line === null ? "missed" : kind)),
    })),
    { keys: ["A"], label: t("adopt"), run: () => entry && change(chosen, adopted(entry)) },
    { keys: ["M"], label: faultName("missed"), run: () => addMissed(null) },
    {
      keys: ["L"],
      label: t("zoomToLine"),
      run: () => entry?.points && view.viewport.zoomTo(entry.points),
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
              {...{ photo, queue, top }}
              kind={item.kind}
              entry={one}
              number={(one.line ?? index) + 1}
              chosen={index === chosen}
              choose={() => choose(index)}
              change={(changed) => change(index, changed)}
            />
          )}
        />
        <div className="hint" role="status" data-warning={verdict.error ? "" : undefined}>
          {verdict.error?.message ??
            t(movable ? "cornersHint" : queue === "sample" ? `${item.kind}Hint` : `${queue}Hint`)}
        </div>
      </div>
    </Workbench>
  );
}
