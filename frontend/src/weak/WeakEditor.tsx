import "./weak.css";
import { ActionIcon, Button, Group, Pill, Text } from "@mantine/core";
import { IconEraser, IconPlus } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { useChecker } from "../editor/useChecker";
import type { Point } from "../geometry/points";
import { useLookup } from "../glyphs/useLookup";
import { checkName } from "../i18n/terms";
import type { Shape } from "../photo/shapes";
import { useObservable } from "../shell/observable";
import { CanvasPanel } from "../work/CanvasPanel";
import { EditorLayout } from "../work/EditorLayout";
import { matchFaultsToLines } from "../work/faults";
import { ReworkNote } from "../work/ReworkNote";
import { KeyHint } from "../work/ShortcutHelp";
import { singleClick, type Tool } from "../work/shortcuts";
import type { EditorProps } from "../work/task";
import { undoTools } from "../work/undoTools";
import { useViewTools } from "../work/useViewTools";
import { KeywordField, useKeywordChoices } from "./KeywordField";
import { KeywordState } from "./keywordState";
import { completedKeywords } from "./keywords";
import { type MessageKey, t } from "./messages";
import { type ReadingFailure, useNameReader } from "./useNameReader";
import { usePointing } from "./usePointing";

export function WeakEditor(props: EditorProps) {
  const { assignment, subject, photo, layout, draft, skip, submit, submitLabel = t("submit") } = props;
  const field = useRef<HTMLInputElement>(null);
  const state = useObservable(useState(() => new KeywordState(draft.currentLabels.keywords))[0]);
  const { keywords, current } = state;
  const view = useViewTools(photo, keywords);
  const [warning, warn] = useState<"needsText" | "hasText" | "stillReading" | "failsChecks" | null>(null);
  const [failure, setFailure] = useState<ReadingFailure | null>(null);
  const reader = useNameReader(subject, state, setFailure);
  const { press, activeMask } = usePointing(state, reader, view.viewport, field);
  const choices = useKeywordChoices(state, subject, layout.projectId);
  useEffect(() => {
    let saved = state.keywords;
    return state.subscribe(() => {
      warn(null);
      setFailure(null);
      if (saved !== state.keywords) draft.update({ keywords: state.keywords });
      saved = state.keywords;
    });
  }, [state, draft]);

  const earlier = keywords.slice(0, -1);
  const typed = completedKeywords(keywords);
  const failed = useChecker(layout.projectId)(typed.map(({ text }) => ({ text, points: null }))).flat();
  const hasStrokeWithoutText = !!current.mask && !current.text.trim() && earlier.length > 0;
  const addKeyword = () => {
    if (!current.text.trim() && !hasStrokeWithoutText) return warn("needsText");
    // After a name that needed no keyboard, a phone's stays down for the next.
    if (state.typing || !state.offers.length || matchMedia("(pointer: fine)").matches) field.current?.focus();
    state.addKeyword();
  };
  const trySubmit = () => {
    // The answer would fill the field, so what it shows now is not what the person pointed at.
    const awaited = state.pending?.fills && (state.suggested || !current.text.trim());
    if (awaited && warning !== "stillReading") return warn("stillReading");
    if (!typed.length) return warn("needsText");
    if (failed.length && !state.suggested && warning !== "failsChecks") return warn("failsChecks");
    state.cancel();
    submit({ keywords: typed });
  };
  const noText = () => (typed.length ? warn("hasText") : submit({ keywords: [] }));
  const clear: Tool = {
    keys: ["Escape"],
    label: t("clear"),
    icon: IconEraser,
    inFields: true,
    disabled: !current.mask && !state.offers.length,
    run: () => state.clear(),
  };
  const [undo, redo] = undoTools(state, view.undo);
  const lookup = useLookup(subject, assignment.photo, { id: earlier.length, field: () => field.current });
  const mask = (points: Point[] | null, text: string, appearance: Shape["appearance"]): Shape => ({
    points,
    text,
    appearance,
    rough: true,
  });
  const shapes = [
    ...earlier.map((keyword) => mask(keyword.mask, keyword.text, "confirmed")),
    mask(current.mask, current.text, state.suggested ? "suggested" : "edited"),
    mask(state.forNext ? (state.offers[0]?.mask as Point[]) : null, "", "suggested"),
    mask(activeMask, "", "edited"),
  ];
  const hint = (): MessageKey => {
    if (hasStrokeWithoutText) return "strayHint";
    if (reader.refused) return reader.help === "withheld" ? "withheld" : "hint";
    if (state.pending) return "reading";
    if (state.forNext) return "nextHint";
    return failure ?? (state.offers.length ? "checkHint" : "pointHint");
  };

  return (
    <EditorLayout
      {...layout}
      noSidebar
      shortcuts={[
        ...lookup.shortcuts,
        ...view.shortcuts,
        { keys: ["Enter", "Ctrl+Enter"], label: submitLabel, inFields: true, run: trySubmit },
        { keys: ["Shift+Enter"], label: t("another"), inFields: true, run: addKeyword },
        { keys: ["M"], label: t("readLargest"), run: () => void reader.read(state.tap(null)) },
        {
          keys: [..."12345678"],
          label: t("pick"),
          run: ({ code }) => {
            const index = Number(code.at(-1)) - 1;
            if (choices.list?.choices[index]) choices.list.pick(index);
          },
        },
        clear,
        // The field undoes typing itself, but knows nothing of strokes and readings.
        { ...undo, keys: ["Z"] },
        { ...undo, keys: ["Ctrl+Z"], inFields: !state.typing },
        redo,
        { keys: ["N"], label: t("noText"), run: noText },
        lookup.tool,
        ...view.tools,
        skip.shortcut,
      ]}
      gestures={[[t("tap"), t("tapDoes")], [t("stroke"), t("strokeDoes")], ...view.gestures]}
      actions={
        <>
          <Button variant="default" size="xs" flex="none" onClick={singleClick(noText)}>
            {t("noText")}
            <KeyHint>Alt+N</KeyHint>
          </Button>
          {skip.button}
        </>
      }
    >
      <CanvasPanel
        photo={photo}
        view={view}
        tools={[[clear, undo]]}
        cursor="crosshair"
        press={press}
        shapes={shapes}
        overlay={lookup.overlay}
      />
      <div className="keyword-bar">
        <ReworkNote
          round={assignment.round}
          sentBack={assignment.sent_back}
          faults={matchFaultsToLines(assignment.faults, assignment.returned, [])}
        />
        {earlier.length > 0 && (
          <Pill.Group mah="18dvh" style={{ overflowY: "auto" }}>
            {earlier.map((keyword, index) => (
              <Pill
                // biome-ignore lint/suspicious/noArrayIndexKey: two keywords may be identical
                key={index}
                size="lg"
                maw="100%"
                title={keyword.text}
                withRemoveButton
                removeButtonProps={{
                  "aria-label": t("remove", { text: keyword.text }),
                  "aria-hidden": false,
                  tabIndex: 0,
                  onClick: singleClick(() => state.remove(index)),
                }}
              >
                {keyword.text}
              </Pill>
            ))}
          </Pill.Group>
        )}
        <Group gap="xs" wrap="nowrap">
          <KeywordField
            {...{ field, state, choices }}
            lookingUp={!!lookup.overlay}
            hideList={!!lookup.overlay || !!view.blurTool.kind}
          />
          <ActionIcon
            variant={lookup.tool.pressed ? "filled" : "default"}
            size="input-md"
            aria-label={lookup.tool.label}
            aria-pressed={lookup.tool.pressed}
            title={`${lookup.tool.label} (Alt+A)`}
            onMouseDown={(event) => event.preventDefault()}
            onClick={lookup.tool.run}
          >
            <lookup.tool.icon size={20} />
          </ActionIcon>
          <ActionIcon
            variant="default"
            size="input-md"
            aria-label={t("another")}
            title={`${t("another")} (Shift+Enter)`}
            onClick={addKeyword}
          >
            <IconPlus size={20} />
          </ActionIcon>
          <Button size="md" flex="none" onClick={singleClick(trySubmit)}>
            {submitLabel}
            <KeyHint>Enter</KeyHint>
          </Button>
        </Group>
        <Text role="status" size="sm" ta="center" c={warning || failed.length ? "var(--wrong)" : "dimmed"}>
          {[...new Set(failed)].map((check) => `${checkName(check)}. `)}
          {(warning || !failed.length) && t(warning ?? hint())}
        </Text>
      </div>
    </EditorLayout>
  );
}
