import { Box, Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Api, ApiError, api, unwrap } from "../api/client";
import { useFieldSet } from "../fields/definitions";
import { fieldShortcuts } from "../fields/FieldInputs";
import { signShapes } from "../fields/signShapes";
import { bounds, clampPoint, corners, distance, hitTest, type Point } from "../geometry/points";
import { faultName } from "../i18n/terms";
import type { Photo } from "../photo/photo";
import type { Gesture } from "../photo/pointers";
import type { Shape } from "../photo/shapes";
import { secondsAgo } from "../work/activity";
import { CanvasPanel } from "../work/CanvasPanel";
import { EditorLayout, type LayoutProps } from "../work/EditorLayout";
import { describeFaultsAt, matchFaultsToLines } from "../work/faults";
import { LineList } from "../work/LineList";
import { describeSendBack, FaultNote } from "../work/ReworkNote";
import { KeyHint } from "../work/ShortcutHelp";
import { blurFocusedElement, type Shortcut, singleClick } from "../work/shortcuts";
import { useActivity } from "../work/useActivity";
import { useSubmitGuard } from "../work/useSubmitGuard";
import { useViewTools } from "../work/useViewTools";
import {
  applyProposal,
  entriesOf,
  faultKinds,
  faultsOf,
  isIllegible,
  missedLineEntry,
  type ReviewEntry,
  toggleFault,
} from "./entries";
import { t } from "./messages";
import { fieldsUnderReview, ReviewFields } from "./ReviewFields";
import { REVIEW_ROW_HEIGHT, ReviewRow } from "./ReviewRow";
import type { ReviewDraftStore } from "./reviewDraftStore";
import { VERDICT_KEY } from "./useReviewClaim";

interface Props {
  item: Api["ReviewItem"];
  queue: Api["ReviewQueueName"];
  photo: Photo;
  layout: LayoutProps;
  draftStore: ReviewDraftStore;
  /** Claim again, and resolve to whether that returned the same item. If not, the error is shown. */
  reclaim(refusal: Error): Promise<boolean>;
  /** Move to the next item, given the updated spot-check or the error that took this item from the reviewer. */
  next(result: Api["Check"] | null | Error): void;
}

/** In screen pixels. */
const HANDLE_RADIUS = 12;

export function ReviewEditor({ item, queue, photo, layout, draftStore, reclaim, next }: Props) {
  const params = { path: { item_id: item.id } };
  const [entries, setEntries] = useState(() => draftStore.entries(item));
  // biome-ignore lint/correctness/useExhaustiveDependencies: claiming again returns the same item as a new object
  useEffect(() => draftStore.save(item, entries), [entries]);
  const view = useViewTools(photo, entries);
  const [earlier] = useState(() =>
    matchFaultsToLines(item.earlier_faults, item.earlier_labels, entriesOf(item)),
  );
  const [selected, setSelected] = useState(() =>
    entries.findIndex(({ proposal }) => proposal || item.line !== null),
  );
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const activity = useActivity({ item: item.id });
  const maySubmit = useSubmitGuard();
  const [initialEntries] = useState(entries);

  const faults = faultsOf(entries, item.kind);
  const post = () =>
    unwrap(
      api.POST("/api/review-items/{item_id}/verdict", {
        params,
        body: { faults, activity: secondsAgo(activity.moments) },
      }),
    );
  const verdict = useMutation({
    mutationKey: VERDICT_KEY,
    mutationFn: () =>
      post().catch(async (error) => {
        // Another tab, or a reload of this one, may have released the item.
        if (error instanceof ApiError && error.body.code === "lease_lost" && (await reclaim(error)))
          return post();
        throw error;
      }),
    onSuccess: () => draftStore.discard(item),
  });
  const busy = verdict.isPending || verdict.isSuccess;
  // These callbacks don't run after unmounting, so a reviewer who has left claims no further item.
  const send = () =>
    !busy &&
    maySubmit(entries !== initialEntries) &&
    verdict.mutate(undefined, {
      onSuccess: ({ spot_check }) => next(spot_check),
      onError: (error) =>
        error instanceof ApiError && !error.retryable && error.status !== 400 && next(error),
    });

  const change = (index: number, changed: ReviewEntry) =>
    setEntries(
      entries
        .with(index, changed)
        .filter((one) => one.line !== null || one.fault || one.proposal || one.ofPhoto),
    );
  const select = (index: number) => {
    const points = entries[index]?.points;
    setSelected(index);
    if (points) view.viewport.reveal(points);
  };
  const addMissed = (points: Point[] | null) => {
    if (item.kind === "confirm") return;
    setEntries([...entries, missedLineEntry(points)]);
    setSelected(entries.length);
  };
  const entry = entries[selected];
  const fieldSet = useFieldSet();
  const described = { fieldSet, entries, selected, change };
  const movable = item.kind === "full" && (entry?.fault === "box" || entry?.fault === "missed");
  const shapes = entries.map(
    ({ original, points, fault }, index): Shape => ({
      ...original,
      points,
      appearance: fault ? "wrong" : original.appearance,
      selected: index === selected,
      handles: index === selected && movable ? "all" : undefined,
    }),
  );
  const missedBefore = earlier.map(
    ({ points }): Shape => ({
      points: (points ?? null) as Point[] | null,
      text: "",
      appearance: "rejected",
      rough: true,
    }),
  );
  const press = (from: Point): Gesture => {
    blurFocusedElement();
    const radius = HANDLE_RADIUS / view.viewport.scale;
    const corner = entry?.points?.findIndex((point) => distance(point, from) < radius) ?? -1;
    if (movable && entry.points && corner >= 0) {
      const { points } = entry;
      const moveTo = (to: Point) =>
        change(selected, { ...entry, points: points.with(corner, clampPoint(to, photo)) });
      return { drag: moveTo, cancel: () => change(selected, entry), end: () => {} };
    }
    const boxTo = (to: Point) => corners(bounds([clampPoint(from, photo), clampPoint(to, photo)]));
    return {
      drag: (to) => setDragged(boxTo(to)),
      cancel: () => setDragged(null),
      end: (to, moved) => {
        setDragged(null);
        if (moved) addMissed(boxTo(to));
        else setSelected(shapes.indexOf(hitTest(shapes, to) as Shape));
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
        const index = Math.min(Math.max(selected + (key === "ArrowUp" ? -1 : 1), 0), entries.length - 1);
        if (index !== selected) blurFocusedElement();
        select(index);
      },
    },
    ...(item.kind === "full"
      ? fieldsUnderReview(described).flatMap(({ fields, target }) => fieldShortcuts(fields, target))
      : []),
    ...faultKinds(item.kind, fieldSet).map((kind, index) => ({
      keys: [`${index + 1}`],
      label: faultName(kind),
      run: () =>
        entry &&
        change(selected, toggleFault(entry, entry.line !== null ? kind : entry.ofPhoto ? "field" : "missed")),
    })),
    { keys: ["A"], label: t("adopt"), run: () => entry && change(selected, applyProposal(entry)) },
    { keys: ["M"], label: faultName("missed"), run: () => addMissed(null) },
    {
      keys: ["L"],
      label: t("zoomToLine"),
      run: () => entry?.points && view.viewport.zoomTo(entry.points),
    },
    { keys: ["Escape"], label: t("leave"), inFields: true, run: blurFocusedElement },
    ...view.tools,
  ];

  return (
    <EditorLayout
      {...layout}
      shortcuts={shortcuts}
      gestures={[[t("drag"), t("dragDoes")], ...view.gestures]}
      actions={
        <Button
          size="xs"
          flex="none"
          color={faults.length ? "red" : undefined}
          loading={busy}
          onClick={singleClick(send)}
        >
          {faults.length ? t("sendFaults", { count: faults.length }) : t("allCorrect")}
          <KeyHint>Enter</KeyHint>
        </Button>
      }
    >
      <CanvasPanel
        {...{ photo, view, press }}
        cursor="crosshair"
        shapes={[
          ...shapes,
          ...missedBefore,
          ...(fieldSet.signs ? signShapes(entries) : []),
          { points: dragged, text: "", appearance: "wrong", rough: true },
        ]}
      />
      <div className="side">
        {item.sent_back && <FaultNote faults={[]}>{describeSendBack(item.sent_back)}</FaultNote>}
        {earlier.length > 0 && (
          <FaultNote faults={earlier} selected={selected}>
            <b>{t("secondReview")}</b> {t("earlierFaults", { count: earlier.length })}
          </FaultNote>
        )}
        {item.kind === "full" && <ReviewFields {...described} />}
        {entries.every(({ ofPhoto }) => ofPhoto) && (
          <Text c="dimmed" ta="center" mt="xl">
            {t("noText")}
          </Text>
        )}
        <LineList
          label={t("lines")}
          items={entries}
          rowHeight={REVIEW_ROW_HEIGHT}
          selected={selected}
          row={(one, index, top) => (
            <ReviewRow
              key={index}
              {...{ photo, queue, top, fieldSet }}
              kind={item.kind}
              entry={one}
              number={(one.line ?? index) + 1}
              selected={index === selected}
              earlier={describeFaultsAt(earlier, index)}
              select={() => select(index)}
              change={(changed) => change(index, changed)}
            />
          )}
        />
        {entries.some(isIllegible) && (
          // A phone has room for the rule only while it is needed.
          <Box className="hint" visibleFrom={entry && isIllegible(entry) ? undefined : "sm"}>
            {t("illegibleRule")}
          </Box>
        )}
        <div className="hint" role="status" data-warning={verdict.error ? "" : undefined}>
          {verdict.error?.message ??
            t(
              movable
                ? "cornersHint"
                : queue === "sample" || queue === "requested"
                  ? `${item.kind}Hint`
                  : `${queue}Hint`,
            )}
        </div>
      </div>
    </EditorLayout>
  );
}
