import { Button, Text } from "@mantine/core";
import { useEffect, useMemo, useState } from "react";
import { useHasNames } from "../completion/useCompletion";
import type { Point } from "../geometry/points";
import { useLookup } from "../glyphs/useLookup";
import { checkName } from "../i18n/terms";
import type { Appearance, Shape } from "../photo/shapes";
import { CanvasPanel } from "../work/CanvasPanel";
import { EditorLayout } from "../work/EditorLayout";
import { describeFaultsAt, matchFaultsToLines } from "../work/faults";
import { LineList } from "../work/LineList";
import { ReworkNote } from "../work/ReworkNote";
import { KeyHint } from "../work/ShortcutHelp";
import { blurFocusedElement, isTextField, singleClick } from "../work/shortcuts";
import type { EditorProps } from "../work/task";
import { readingsHeight } from "./Alternatives";
import { editorShortcuts, editorTools } from "./commands";
import { LineRow } from "./LineRow";
import { isFaultUnfixed, isUnchecked, type Line, lacksText, appearanceOf as usualAppearance } from "./line";
import { t } from "./messages";
import { useChecker } from "./useChecker";
import { useEditorContext } from "./useEditorContext";
import { useFields } from "./useFields";

export function FullEditor(props: EditorProps) {
  const { assignment, subject, photo, layout, skip, submit, firstLine, submitLabel = t("submit") } = props;
  const { context, view, warning, suggestion } = useEditorContext(props);
  const { state, drawingTool, assistant, warn } = context;
  const { lines, selected } = state;
  const completes = useHasNames(layout.projectId);
  const { mode, cursor } = drawingTool;
  // An initial line's id is also its index in this list.
  const [initialLines] = useState(lines);
  const [faults] = useState(() => matchFaultsToLines(assignment.faults, assignment.returned, initialLines));
  useEffect(() => {
    const first = initialLines.find(({ id }) => id === firstLine || faults.some(({ place }) => place === id));
    if (first) state.select(first.id, { focus: true });
  }, [state, faults, initialLines, firstLine]);

  useEffect(() => skip.pin?.(selected?.points ?? null));
  const fields = useFields(subject, state);
  // biome-ignore lint/correctness/useExhaustiveDependencies: choosing a pen ends ticking
  useEffect(() => fields.stopTicking(), [mode]);
  // An edit may be of a label that is older than a required field.
  const needsFields = "lease" in subject;
  const check = useChecker(layout.projectId);
  const failed = useMemo(() => check(lines), [check, lines]);
  const [scrollRequest, requestScroll] = useState<{ index: number }>();
  const showUnseen = (line: Line) => {
    requestScroll({ index: state.lines.indexOf(line) });
    state.select(line.id, { focus: isTextField(document.activeElement) });
    warn("unseen");
  };
  const trySubmit = () => {
    const [unseen] = state.seen.stillToShow(state.lines);
    const incomplete = state.lines.find((line) => line.placeholder || lacksText(line));
    const untouched =
      assignment.faults.some(({ correction }) => !correction) &&
      assignment.began_from === "rework" &&
      !props.draft.edited;
    // The model's own lines only show their remarks, so that a pre-fill costs no further key.
    const slip = state.lines.find((line, index) => line.status === "edited" && failed[index]?.length);
    const undescribed = needsFields && state.lines.find(fields.missingOn);
    const asked = warning === "failsChecks" || warning === "confirmUnchanged";
    if (incomplete) {
      state.select(incomplete.id, { focus: true });
      warn(!incomplete.placeholder ? "needsText" : assistant.isRecognising(incomplete) ? "reading" : "guess");
    } else if (drawingTool.clicks.length) warn("unfinished");
    else if (unseen) showUnseen(unseen);
    else if (undescribed) {
      state.untick();
      state.select(undescribed.id, { focus: isTextField(document.activeElement) });
      warn("needsField");
    } else if (needsFields && fields.missingOnPhoto) warn("needsPhotoField");
    else if (slip && !asked) {
      state.select(slip.id, { focus: true });
      warn("failsChecks");
    } else if (!state.lines.length && warning !== "confirmEmpty") warn("confirmEmpty");
    else if (untouched && state.lines.length && warning !== "confirmUnchanged") warn("confirmUnchanged");
    else submit({ ...state.labels(), suggestion });
  };
  const appearanceOf = (line: Line): Appearance => {
    const unfixed = faults.some(
      (fault) => fault.place === line.id && isFaultUnfixed(fault, initialLines[line.id], line),
    );
    if (unfixed || (line.placeholder && !assistant.isRecognising(line))) return "wrong";
    return usualAppearance(line);
  };
  const ticked = new Set(state.ticked);
  const unplaced = faults.filter(({ place }) => place === null);
  const shapes: Shape[] = [
    ...unplaced.map(
      ({ points, correction }): Shape => ({
        points: correction ? null : ((points ?? null) as Point[] | null),
        text: "",
        appearance: "wrong",
        rough: true,
      }),
    ),
    ...lines.map((line): Shape => {
      const shape = { points: line.points, text: line.text, appearance: appearanceOf(line) };
      if (line === selected) return { ...shape, selected: true, handles: state.corner ?? "all" };
      return ticked.has(line) ? { ...shape, selected: true } : shape;
    }),
    ...drawingTool.shapes(),
    ...fields.shapes,
  ];
  const lookup = useLookup(
    subject,
    assignment.photo,
    selected && {
      id: selected.id,
      field: () => document.querySelector(".line[aria-current=true] input.line-text"),
    },
  );
  const tools = editorTools(context, view.undo).toSpliced(2, 0, [lookup.tool, ...fields.tools]);
  const unchecked = lines.filter(isUnchecked);
  const doubtful = unchecked.filter((line) => line.doubtful).length;
  const isDrawing = drawingTool.clicks.length > 0 || mode === "patch";
  const progress = doubtful ? "doubtful" : "unchecked";

  return (
    <EditorLayout
      {...layout}
      shortcuts={[
        ...lookup.shortcuts,
        ...(drawingTool.clicks.length ? [] : view.shortcuts),
        { keys: ["Ctrl+Enter"], label: t("submitAll"), inFields: true, run: trySubmit },
        ...fields.shortcuts,
        ...editorShortcuts(context),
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
          <Button size="xs" flex="none" onClick={singleClick(trySubmit)}>
            {submitLabel}
            <KeyHint>Ctrl+Enter</KeyHint>
          </Button>
        </>
      }
    >
      <CanvasPanel
        {...{ photo, view, tools, shapes, cursor }}
        overlay={lookup.overlay}
        hover={(point) => fields.press || drawingTool.hover(point)}
        press={(point, event) => {
          blurFocusedElement();
          warn(null);
          if (fields.press) return fields.press(point);
          return drawingTool.press(point, {
            over: event.ctrlKey || event.metaKey || view.hidden,
            swapped: event.shiftKey,
          });
        }}
      />
      <div className="side">
        <ReworkNote
          round={assignment.round}
          sentBack={assignment.sent_back}
          faults={faults}
          selected={state.selectedId}
        />
        {fields.bar}
        {!lines.length && (
          <Text c="dimmed" ta="center" mt="xl">
            {t("empty")}
          </Text>
        )}
        <LineList
          label={t("lines")}
          items={lines}
          selected={selected ? lines.indexOf(selected) : -1}
          extraHeight={readingsHeight}
          scrollRequest={scrollRequest}
          onShown={(shown) => state.seen.add(shown)}
          row={(line, index, top) => (
            <LineRow
              key={line.id}
              {...{ state, photo, line, top, subject, completes }}
              appearance={appearanceOf(line)}
              number={index + 1}
              fieldSet={fields.fieldSet}
              missing={fields.missingOn(line)}
              ticked={fields.describesLines ? ticked.has(line) : undefined}
              selected={line === selected}
              focusRequest={line === selected ? state.focusRequest : 0}
              lookingUp={line === selected && !!lookup.overlay}
              reading={assistant.isRecognising(line)}
              remark={
                line.placeholder && !assistant.isRecognising(line)
                  ? t("guess")
                  : [
                      describeFaultsAt(faults, line.id),
                      ...(failed[index] ?? []).map((name) => checkName(name)),
                    ]
                      .filter(Boolean)
                      .join("; ")
              }
            />
          )}
        />
        <div className="hint" role="status" data-warning={warning ?? undefined}>
          {t(warning ?? (unchecked.length && !isDrawing ? progress : `${mode}Hint`), {
            count: unchecked.length,
            doubtful,
            field: (warning === "needsField" && selected ? fields.missingOn(selected) : fields.missingOnPhoto)
              ?.name,
          })}
          {assignment.hints.length > 0 && (
            <div>{t("keywords", { keywords: assignment.hints.join(" · ") })}</div>
          )}
        </div>
      </div>
    </EditorLayout>
  );
}
