import { Button, Text } from "@mantine/core";
import { useState } from "react";
import type { Point } from "../geometry/points";
import type { Look, Mark } from "../photo/marks";
import { leaveField } from "../work/keys";
import { LineList } from "../work/LineList";
import { Returned, remarkOf } from "../work/Returned";
import { Stage, useView } from "../work/Stage";
import type { EditorProps } from "../work/task";
import { KeyHint, Workbench } from "../work/Workbench";
import { shortcutsOf, toolsOf } from "./commands";
import { LineRow } from "./LineRow";
import { placeFaults } from "./remarks";
import { isUnchecked, type Line, lacksText } from "./sheet";
import { useDesk } from "./useDesk";
import { t } from "./words";

export function FullEditor(props: EditorProps) {
  const { assignment, photo, frame, skip, submit } = props;
  const view = useView(photo);
  const { desk, warning, suggestion } = useDesk(props, view.viewport);
  const { sheet, pen, assistant, warn } = desk;
  const { lines, chosen } = sheet;
  const { mode, cursor } = pen;
  const [faults] = useState(() => placeFaults(assignment, lines));

  const trySubmit = () => {
    const blank = sheet.lines.find(lacksText);
    if (blank) sheet.choose(blank.id, { focus: true });
    if (assistant.guesses.size) warn("reading");
    else if (blank) warn("needsText");
    else if (pen.clicks.length) warn("unfinished");
    else if (!sheet.lines.length && warning !== "reallyEmpty") warn("reallyEmpty");
    else submit({ lines: sheet.labels(), suggestion });
  };
  const lookOf = (line: Line): Look =>
    faults.has(line.id) && line.status !== "edited" ? "wrong" : line.illegible ? "illegible" : line.status;
  const unplaced = faults.get(null) ?? [];
  const marks: Mark[] = [
    ...unplaced.map(
      ({ points }): Mark => ({
        points: (points ?? null) as Point[] | null,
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
  const tools = toolsOf(desk);
  const unchecked = lines.filter(isUnchecked).length;

  return (
    <Workbench
      {...frame}
      shortcuts={[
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
          <Button size="xs" flex="none" onClick={trySubmit}>
            {t("submit")}
            <KeyHint>Ctrl+Enter</KeyHint>
          </Button>
        </>
      }
    >
      <Stage
        {...{ photo, view, tools, marks, cursor }}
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
        <Returned assignment={assignment} listed={unplaced} />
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
              remark={faults.get(line.id)?.map(remarkOf).join("; ")}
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
