import { Button, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { inside, type Point } from "../geometry/points";
import { LOOKS, type Look, type Mark, paintHandles, paintMarks, stroke, trace } from "../photo/marks";
import { useWatched } from "../shell/observable";
import { leaveField } from "../work/keys";
import { LineList } from "../work/LineList";
import { Returned, remarkOf } from "../work/Returned";
import { Stage, useView } from "../work/Stage";
import type { EditorProps } from "../work/task";
import { KeyHint, Workbench } from "../work/Workbench";
import { type Desk, shortcutsOf, toolsOf } from "./commands";
import { LineRow } from "./LineRow";
import { type Mode, Pen } from "./pen";
import { placeFaults } from "./remarks";
import { isUnchecked, type Line, lacksText, Sheet } from "./sheet";
import { t, type Word } from "./words";

const STORED_MODE = "streetscribe:pen";

export function FullEditor({ assignment, photo, frame, draft, skip, submit }: EditorProps) {
  const view = useView(photo);
  const { viewport } = view;
  const [warning, warn] = useState<Word | null>(null);
  const [{ sheet, pen, suggestion, faults }] = useState(() => {
    const { lines = [], suggestion } = draft.opening();
    const sheet = new Sheet(lines, photo);
    const mode = (localStorage.getItem(STORED_MODE) ?? "quad") as Mode;
    return {
      sheet,
      pen: new Pen(mode, sheet, viewport, warn),
      suggestion,
      faults: placeFaults(assignment, sheet.lines),
    };
  });
  const { lines, chosen } = useWatched(sheet);
  const { mode, cursor } = useWatched(pen);
  const desk: Desk = { sheet, pen, viewport, warn };

  useEffect(() => localStorage.setItem(STORED_MODE, mode), [mode]);
  useEffect(() => {
    let { lines, chosenId } = sheet;
    return sheet.subscribe(() => {
      if (lines !== sheet.lines) draft.update({ lines: sheet.labels(), suggestion });
      if (lines !== sheet.lines || chosenId !== sheet.chosenId)
        warn((word) => (word === "crossed" || word === "noArea" ? word : null));
      if (!sheet.chosen) leaveField();
      ({ lines, chosenId } = sheet);
    });
  }, [sheet, draft, suggestion]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only when a line is walked to, not as it is edited
  useEffect(() => sheet.chosen && viewport.reveal(sheet.chosen.points), [sheet.focusRequest]);

  const trySubmit = () => {
    const blank = sheet.lines.find(lacksText);
    if (blank) sheet.choose(blank.id, { focus: true });
    if (blank) warn("needsText");
    else if (pen.clicks.length) warn("unfinished");
    else if (!sheet.lines.length && warning !== "reallyEmpty") warn("reallyEmpty");
    else submit({ lines: sheet.labels(), suggestion });
  };
  const lookOf = (line: Line): Look =>
    faults.has(line.id) && line.status !== "edited" ? "wrong" : line.illegible ? "illegible" : line.status;
  const unplaced = faults.get(null) ?? [];
  const paint = (context: CanvasRenderingContext2D) => {
    const marks: Mark[] = lines.map((line) => ({ points: line.points, text: line.text, look: lookOf(line) }));
    const missed = unplaced.map(
      ({ points }): Mark => ({
        points: (points ?? null) as Point[] | null,
        text: "",
        look: "wrong",
        rough: true,
      }),
    );
    paintMarks(context, viewport, [...missed, ...marks], marks[chosen ? lines.indexOf(chosen) : -1]);
    paintPen(context, desk);
  };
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
      gestures={[[t("clickLine"), t("clickLineDoes")], [t("drawOver"), t("drawOverDoes")], ...view.gestures]}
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
        {...{ photo, view, tools, paint, cursor }}
        hover={(point) => pen.hover(point)}
        press={(point, event) => {
          leaveField();
          warn(null);
          return pen.press(point, event.ctrlKey || event.metaKey || view.hidden);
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

function paintPen(context: CanvasRenderingContext2D, { sheet, pen, viewport }: Desk): void {
  const onScreen = (points: Point[]) => points.map((point) => viewport.toScreen(point));
  const growing =
    pen.clicks.length && pen.pointer ? [...pen.clicks, inside(pen.pointer, sheet.image)] : pen.clicks;
  const shape = pen.outline ?? growing;
  if (shape.length) {
    const path = new Path2D();
    trace(path, onScreen(shape), !!pen.outline || (pen.mode === "quad" && shape.length === 4));
    stroke(context, path, { ...LOOKS.edited, width: 1.5 });
  }
  paintHandles(context, onScreen(sheet.chosen?.points ?? pen.clicks), sheet.corner);
}
