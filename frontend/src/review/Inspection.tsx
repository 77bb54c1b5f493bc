import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Api, ApiError, answer, api } from "../api/client";
import { bounds, corners, distance, inside, type Point, under } from "../geometry/points";
import { faultName } from "../language/terms";
import type { Mark } from "../photo/marks";
import type { Photo } from "../photo/photo";
import type { Gesture } from "../photo/pointers";
import { secondsAgo } from "../work/activity";
import { placeFaults, remarksAt } from "../work/faults";
import { KeyHint } from "../work/KeyMap";
import { leaveField, once, type Shortcut } from "../work/keys";
import { LineList } from "../work/LineList";
import { FaultNote } from "../work/Returned";
import { Stage } from "../work/Stage";
import { useActivity } from "../work/useActivity";
import { useSeen } from "../work/useSeen";
import { useView } from "../work/view";
import { type Frame, Workbench } from "../work/Workbench";
import { adopted, type Entry, entriesOf, FAULTS, faultsOf, missedAt, toggled } from "./entries";
import { InspectionRow } from "./InspectionRow";
import type { KeptMarks } from "./keptMarks";
import { VERDICT_KEY } from "./useClaim";
import { t } from "./words";

interface Props {
  item: Api["ReviewItem"];
  queue: Api["ReviewQueueName"];
  photo: Photo;
  frame: Frame;
  kept: KeptMarks;
  /** Claim again, and say whether that gave this item. If not, the refusal is shown. */
  reclaim(refusal: Error): Promise<boolean>;
  /** Go on, with the check as it now stands, or the reason why this photo is no longer the reviewer's. */
  next(result: Api["Check"] | null | Error): void;
}

/** In screen pixels. */
const CORNER_REACH = 12;

export function Inspection({ item, queue, photo, frame, kept, reclaim, next }: Props) {
  const params = { path: { item_id: item.id } };
  const [entries, setEntries] = useState(() => kept.entries(item));
  // biome-ignore lint/correctness/useExhaustiveDependencies: claiming again gives the same item as a new object
  useEffect(() => kept.keep(item, entries), [entries]);
  const view = useView(photo, entries);
  const [earlier] = useState(() => placeFaults(item.earlier_faults, item.earlier_labels, entriesOf(item)));
  const [chosen, setChosen] = useState(() =>
    entries.findIndex(({ proposal }) => proposal || item.line !== null),
  );
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const activity = useActivity({ item: item.id });
  const seen = useSeen();
  const [opening] = useState(entries);

  const faults = faultsOf(entries, item.kind);
  const post = () =>
    answer(
      api.POST("/api/review-items/{item_id}/verdict", {
        params,
        body: { faults, activity: secondsAgo(activity.moments) },
      }),
    );
  const verdict = useMutation({
    mutationKey: VERDICT_KEY,
    mutationFn: () =>
      post().catch(async (error) => {
        // Another tab, or this one as it was reloaded, may have given the item back.
        if (error instanceof ApiError && error.body.code === "lease_lost" && (await reclaim(error)))
          return post();
        throw error;
      }),
    onSuccess: () => kept.discard(item),
  });
  const busy = verdict.isPending || verdict.isSuccess;
  // These callbacks don't run once the reviewer has left, who must not claim another item then.
  const send = () =>
    !busy &&
    seen(entries !== opening) &&
    verdict.mutate(undefined, {
      onSuccess: ({ spot_check }) => next(spot_check),
      onError: (error) => error instanceof ApiError && !error.passing && error.status !== 400 && next(error),
    });

  const change = (index: number, changed: Entry) =>
    setEntries(
      entries.with(index, changed).filter(({ line, fault, proposal }) => line !== null || fault || proposal),
    );
  const choose = (index: number) => {
    const points = entries[index]?.points;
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
  const missedBefore = earlier.map(
    ({ points }): Mark => ({
      points: (points ?? null) as Point[] | null,
      text: "",
      look: "rejected",
      rough: true,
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
    ...view.shortcuts,
    { keys: ["Enter", "Ctrl+Enter"], label: t("verdict"), inFields: true, run: send },
    {
      keys: ["ArrowUp", "ArrowDown"],
      label: t("move"),
      inFields: true,
      repeats: true,
      run: ({ key }) => {
        const index = Math.min(Math.max(chosen + (key === "ArrowUp" ? -1 : 1), 0), entries.length - 1);
        if (index !== chosen) leaveField();
        choose(index);
      },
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
          loading={busy}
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
        marks={[...marks, ...missedBefore, { points: dragged, text: "", look: "wrong", rough: true }]}
      />
      <div className="side">
        {earlier.length > 0 && (
          <FaultNote faults={earlier} chosen={chosen}>
            <b>{t("secondReview")}</b> {t("earlierFaults", { count: earlier.length })}
          </FaultNote>
        )}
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
              earlier={remarksAt(earlier, index)}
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
