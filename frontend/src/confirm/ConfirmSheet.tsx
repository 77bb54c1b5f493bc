import "./confirm.css";
import { Button } from "@mantine/core";
import { useRef, useState } from "react";
import { KeyHint } from "../work/KeyMap";
import { once } from "../work/keys";
import { Returned, remarkOf } from "../work/Returned";
import type { TaskProps } from "../work/task";
import { useTask } from "../work/useTask";
import { Workbench } from "../work/Workbench";
import { Match } from "./Match";
import { t } from "./words";

/** Several confirm tasks on one page. Each is submitted for itself, and the first carries the time. */
export function ConfirmSheet(props: TaskProps) {
  const { assignments } = props;
  const { drafts, frame, finish } = useTask(props);
  const [answers, setAnswers] = useState(() => drafts.map((draft) => draft.opening.boxes ?? []));
  const [unseen, setUnseen] = useState(false);
  const sheet = useRef<HTMLDivElement>(null);
  const seenToEnd = useRef(false);
  const atEnd = (list: HTMLElement) => list.scrollTop + list.clientHeight > list.scrollHeight - 40;

  const toggle = (task: number, index: number) => {
    const boxes = (answers[task] ?? []).map((box, at) =>
      at === index ? { ...box, right: !box.right } : box,
    );
    setAnswers(answers.with(task, boxes));
    drafts[task]?.update({ boxes });
  };
  const submit = () => {
    const list = sheet.current;
    if (!list) return;
    // Nothing is accepted that was never on the screen.
    const missing = list.querySelectorAll<SVGImageElement>("image:not([data-loaded])");
    if (!missing.length && (seenToEnd.current || atEnd(list)))
      return finish(answers.map((boxes) => ({ labels: { boxes } })));
    setUnseen(true);
    for (const image of missing) image.setAttribute("href", image.getAttribute("href") ?? "");
    list.scrollBy(0, 0.8 * list.clientHeight);
  };
  const move = ({ key }: KeyboardEvent) => {
    const cards = [...(sheet.current?.querySelectorAll<HTMLElement>(".match") ?? [])];
    const top = (card?: HTMLElement) => card?.getBoundingClientRect().top;
    const columns = cards.filter((card) => top(card) === top(cards[0])).length;
    const now = cards.indexOf(document.activeElement as HTMLElement);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key] ?? 0;
    cards[now < 0 ? 0 : now + step]?.focus();
  };
  const right = answers.flat().filter((box) => box.right).length;
  const wrong = answers.flat().length - right;
  const returned = assignments.find(({ faults }) => faults.length) ?? assignments[0];

  return (
    <Workbench
      {...frame}
      lean
      shortcuts={[
        { keys: ["Enter", "Ctrl+Enter"], label: t("submit"), run: submit },
        {
          keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
          label: t("move"),
          repeats: true,
          run: move,
        },
      ]}
      gestures={[[t("toggle"), t("toggleDoes")]]}
      actions={
        <Button size="xs" flex="none" onClick={once(submit)}>
          {t(wrong ? "acceptSome" : "accept", { right, wrong })}
          <KeyHint>Enter</KeyHint>
        </Button>
      }
    >
      <div
        ref={sheet}
        className="sheet"
        onScroll={(event) => {
          seenToEnd.current ||= atEnd(event.currentTarget);
        }}
      >
        <ul aria-label={t("matches")}>
          {assignments.flatMap(({ lease, photo, faults }, task) =>
            answers[task]?.map((box, index) => (
              <Match
                key={`${lease} ${box.points}`}
                {...{ photo, box }}
                remark={faults
                  .filter(({ line }) => (line ?? 0) === index)
                  .map(remarkOf)
                  .join("; ")}
                toggle={() => toggle(task, index)}
              />
            )),
          )}
        </ul>
      </div>
      <div>
        {returned && (
          <Returned
            assignment={{ ...returned, faults: assignments.flatMap(({ faults }) => faults) }}
            listed={[]}
          />
        )}
        <div className="hint" role="status" data-warning={unseen || undefined}>
          {t(unseen ? "unseen" : "hint")}
        </div>
      </div>
    </Workbench>
  );
}
