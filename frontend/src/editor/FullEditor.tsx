import { Button, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import type { Point } from "../geometry/points";
import { useLookup } from "../glyphs/useLookup";
import type { Look, Mark } from "../photo/marks";
import { placeFaults, remarksAt } from "../work/faults";
import { KeyHint } from "../work/KeyMap";
import { leaveField, once } from "../work/keys";
import { LineList } from "../work/LineList";
import { Returned } from "../work/Returned";
import { Stage } from "../work/Stage";
import type { EditorProps } from "../work/task";
import { Workbench } from "../work/Workbench";
import { shortcutsOf, toolsOf } from "./commands";
import { LineRow } from "./LineRow";
import { isUnchecked, type Line, lacksText, stillHas } from "./line";
import { useDesk } from "./useDesk";
import { t } from "./words";

export function FullEditor(props: EditorProps) {
  const { assignment, photo, frame, skip, submit } = props;
  const { desk, view, warning, suggestion } = useDesk(props);
  const { sheet, pen, assistant, warn } = desk;
  const { lines, chosen } = sheet;
  const { mode, cursor } = pen;
  // A line's id is its index among those that the task opened with.
  const [opening] = useState(lines);
  const [faults] = useState(() => placeFaults(assignment.faults, assignment.returned, opening));
  useEffect(() => {
    const first = opening.find(({ id }) => faults.some(({ place }) => place === id));
    if (first) sheet.choose(first.id, { focus: true });
  }, [sheet, faults, opening]);

  const trySubmit = () => {
    const unready = sheet.lines.find((line) => line.guess || lacksText(line));
    const untouched =
      assignment.faults.some(({ correction }) => !correction) &&
      assignment.began_from === "rework" &&
      !props.draft.edited;
    if (unready) {
      sheet.choose(unready.id, { focus: true });
      warn(!unready.guess ? "needsText" : assistant.isReading(unready) ? "reading" : "guess");
    } else if (pen.clicks.length) warn("unfinished");
    else if (!sheet.lines.length && warning !== "reallyEmpty") warn("reallyEmpty");
    else if (untouched && sheet.lines.length && warning !== "reallyUnchanged") warn("reallyUnchanged");
    else submit({ lines: sheet.labels(), suggestion });
  };
  const lookOf = (line: Line): Look => {
    const unmended = faults.some(
      (fault) => fault.place === line.id && stillHas(fault, opening[line.id], line),
    );
    if (unmended || (line.guess && !assistant.isReading(line))) return "wrong";
    return line.illegible ? "illegible" : line.status;
  };
  const unplaced = faults.filter(({ place }) => place === null);
  const marks: Mark[] = [
    ...unplaced.map(
      ({ points, correction }): Mark => ({
        points: correction ? null : ((points ?? null) as Point[] | null),
        text: "",
        look: "wrong",
        rough: true,
      }),
    ),
    ...lines.map((line): Mark => {
      const mark = { points: line.points, text: line.text, look: lookOf(line) };
      return line === chosen ? { ...mark, chosen: true, handles: sheet.corner ?? "all" } : mark;
    }),
    ...pen.marks(),
  ];
  const lookup = useLookup(
    assignment,
    chosen && {
      id: chosen.id,
      field: () => document.querySelector(".line[aria-current=true] input.line-text"),
    },
  );
  const tools = toolsOf(desk, view.undo).toSpliced(2, 0, [lookup.tool]);
  const unchecked = lines.filter(isUnchecked).length;

  return (
    <Workbench
      {...frame}
      shortcuts={[
        ...lookup.shortcuts,
        ...(pen.clicks.length ? [] : view.shortcuts),
        { keys: ["Ctrl+Enter"], label: t("submitAll"), inFields: true, run: trySubmit },
        ...shortcutsOf(desk),
        ...tools.flat(),
        ...view.tools,
        skip.shortcut,
      ]}
      gestures={[
        [t("clickLine"), t("clickLineDoes")],
        [t("swap"), t("swapDoes")],
        [t("drawOver"), t("drawOverDoes")],
        ...view.gestures,
      ]}
      actions={
        <>
          {skip.button}
          <Button size="xs" flex="none" onClick={once(trySubmit)}>
            {t("submit")}
            <KeyHint>Ctrl+Enter</KeyHint>
          </Button>
        </>
      }
    >
      <Stage
        {...{ photo, view, tools, marks, cursor }}
        overlay={lookup.overlay}
        hover={(point) => pen.hover(point)}
        press={(point, event) => {
          leaveField();
          warn(null);
          return pen.press(point, {
            over: event.ctrlKey || event.metaKey || view.hidden,
            swapped: event.shiftKey,
          });
        }}
      />
      <div className="side">
        <Returned round={assignment.round} faults={faults} chosen={sheet.chosenId} />
        {!lines.length && (
          <Text c="dimmed" ta="center" mt="xl">
            {t("empty")}
          </Text>
        )}
        <LineList
          label={t("lines")}
          items={lines}
          chosen={chosen ? lines.indexOf(chosen) : -1}
          row={(line, index, top) => (
            <LineRow
              key={line.id}
              {...{ sheet, photo, line, top }}
              look={lookOf(line)}
              number={index + 1}
              chosen={line === chosen}
              focusRequest={line === chosen ? sheet.focusRequest : 0}
              lookingUp={line === chosen && !!lookup.overlay}
              reading={assistant.isReading(line)}
              remark={line.guess && !assistant.isReading(line) ? t("guess") : remarksAt(faults, line.id)}
            />
          )}
        />
        <div className="hint" role="status" data-warning={warning ?? undefined}>
          {t(warning ?? (unchecked && !pen.clicks.length ? "unchecked" : `${mode}Hint`), {
            count: unchecked,
          })}
          {assignment.hints.length > 0 && (
            <div>{t("keywords", { keywords: assignment.hints.join(" · ") })}</div>
          )}
        </div>
      </div>
    </Workbench>
  );
}
