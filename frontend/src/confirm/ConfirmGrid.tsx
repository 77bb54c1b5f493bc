import "./confirm.css";
import { Button } from "@mantine/core";
import { useRef, useState } from "react";
import type { Api } from "../api/client";
import { EditorLayout } from "../work/EditorLayout";
import { describeFault } from "../work/faults";
import { ReworkNote } from "../work/ReworkNote";
import { KeyHint } from "../work/ShortcutHelp";
import { singleClick } from "../work/shortcuts";
import type { TaskProps } from "../work/task";
import { useTask } from "../work/useTask";
import { type CropState, MatchCard } from "./MatchCard";
import { t } from "./messages";

/**
 * A grid of keyword matches from several confirm tasks. Each task is submitted separately; the time goes to
 * the first.
 */
export function ConfirmGrid(props: TaskProps) {
  const { assignments } = props;
  const { drafts, layout, finish } = useTask(props);
  const [answers, setAnswers] = useState(() => drafts.map((draft) => draft.currentLabels.boxes ?? []));
  const [skips, setSkips] = useState(() => assignments.map(() => false));
  const [crops, setCrops] = useState<Record<string, CropState>>({});
  const [unseen, setUnseen] = useState(false);
  const grid = useRef<HTMLDivElement>(null);
  const seenToEnd = useRef(false);
  const atEnd = (list: HTMLElement) => list.scrollTop + list.clientHeight > list.scrollHeight - 40;
  const cards = assignments.flatMap((assignment, task) =>
    (answers[task] ?? []).map((box, index) => {
      const id = `${assignment.lease}:${index}`;
      return { id, assignment, task, index, box, crop: crops[id] ?? "loading", skipped: !!skips[task] };
    }),
  );
  const answered = cards.filter(({ skipped }) => !skipped);
  const buttons = () => [...(grid.current?.querySelectorAll<HTMLElement>(".match") ?? [])];
  const focused = () => buttons().findIndex((one) => one.parentElement?.contains(document.activeElement));

  const setCrop = (id: string, state: CropState) => setCrops((before) => ({ ...before, [id]: state }));
  const toggleSkip = (task: number | undefined) => {
    setSkips(skips.map((skipped, at) => (at === task ? !skipped : skipped)));
    setUnseen(false);
  };
  const resultOf = (boxes: Api["Box"][], task: number) => {
    if (!skips[task]) return { labels: { boxes } };
    return { skip: cards.some((card) => card.task === task && card.crop !== "shown") ? t("notLoaded") : "" };
  };
  const toggle = (task: number, index: number) => {
    const boxes = (answers[task] ?? []).map((box, at) =>
      at === index ? { ...box, right: !box.right } : box,
    );
    setAnswers(answers.with(task, boxes));
    drafts[task]?.update({ boxes });
  };
  const submit = () => {
    const list = grid.current;
    if (!list) return;
    // Never accept a box that has not been on the screen.
    const missing = answered.filter(({ crop }) => crop !== "shown");
    const seen = seenToEnd.current || atEnd(list);
    if (seen && !missing.length) return finish(answers.map(resultOf));
    setUnseen(!seen || missing.some(({ crop }) => crop === "loading"));
    for (const { id } of missing) setCrop(id, "loading");
    if (seen && missing[0]) buttons()[cards.indexOf(missing[0])]?.focus();
    else list.scrollBy(0, 0.8 * list.clientHeight);
  };
  const move = ({ key }: KeyboardEvent) => {
    const all = buttons();
    const top = (card?: HTMLElement) => card?.getBoundingClientRect().top;
    const columns = all.filter((card) => top(card) === top(all[0])).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key] ?? 0;
    all[focused() < 0 ? 0 : focused() + step]?.focus();
  };
  const right = answered.filter(({ box }) => box.right).length;
  const [wrong, skipped] = [answered.length - right, cards.length - answered.length];
  const verdicts = t(wrong ? "acceptSome" : "accept", { right, wrong });
  const warning = answered.some(({ crop }) => crop === "failed") ? "someFailed" : unseen ? "unseen" : null;

  return (
    <EditorLayout
      {...layout}
      noSidebar
      shortcuts={[
        { keys: ["Enter", "Ctrl+Enter"], label: t("submit"), run: submit },
        {
          keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
          label: t("move"),
          repeats: true,
          run: move,
        },
        { keys: ["P"], label: t("skipDoes"), run: () => toggleSkip(cards[focused()]?.task) },
      ]}
      gestures={[[t("toggle"), t("toggleDoes")]]}
      actions={
        <Button size="xs" flex="none" onClick={singleClick(submit)}>
          {skipped ? t("andSkip", { rest: verdicts, skipped }) : verdicts}
          <KeyHint>Enter</KeyHint>
        </Button>
      }
    >
      <div
        ref={grid}
        className="confirm-grid"
        onScroll={(event) => {
          seenToEnd.current ||= atEnd(event.currentTarget);
        }}
      >
        <ul aria-label={t("matches")}>
          {cards.map(({ id, assignment: { photo, faults }, task, index, box, crop, skipped }) => (
            <MatchCard
              key={id}
              {...{ photo, box, crop, skipped }}
              remark={faults
                .filter(({ line }) => (line ?? 0) === index)
                .map(describeFault)
                .join("; ")}
              setCrop={(state) => setCrop(id, state)}
              toggleSkip={() => toggleSkip(task)}
              toggle={() => toggle(task, index)}
            />
          ))}
        </ul>
      </div>
      <div>
        <ReworkNote
          round={Math.max(...assignments.map(({ round }) => round))}
          count={assignments.flatMap(({ faults }) => faults).length}
          faults={[]}
        />
        <div className="hint" role="status" data-warning={warning ?? undefined}>
          {t(warning ?? "hint")}
        </div>
      </div>
    </EditorLayout>
  );
}
