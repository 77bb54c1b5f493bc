import "./weak.css";
import { ActionIcon, Button, Group, Pill, Text, TextInput } from "@mantine/core";
import { IconEraser, IconPlus } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { maskFromStroke } from "../geometry/drawing";
import { clampPoint, type Point } from "../geometry/points";
import { useLookup } from "../glyphs/useLookup";
import { defineMessages } from "../i18n/i18n";
import type { Gesture } from "../photo/pointers";
import type { Shape } from "../photo/shapes";
import { CanvasPanel } from "../work/CanvasPanel";
import { EditorLayout } from "../work/EditorLayout";
import { matchFaultsToLines } from "../work/faults";
import { ReworkNote } from "../work/ReworkNote";
import { KeyHint } from "../work/ShortcutHelp";
import type { Tool } from "../work/shortcuts";
import { blurFocusedElement, singleClick } from "../work/shortcuts";
import type { EditorProps } from "../work/task";
import { useViewTools } from "../work/useViewTools";
import { completedKeywords, EMPTY_KEYWORD, type Keyword, withStroke } from "./keywords";

const t = defineMessages({
  keyword: ["Keyword", "关键词"],
  hint: [
    "Draw a stroke along the sign's name, type it, and press Enter.",
    "沿招牌名称划一笔，输入文字，然后按 Enter。",
  ],
  strayHint: [
    "Type the next keyword. If you type none, this stroke is added to the previous keyword.",
    "请输入下一个关键词；若不输入，这一笔将并入上一个关键词。",
  ],
  submit: ["Submit", "提交"],
  another: ["Add another keyword", "再添加一个关键词"],
  remove: ["Remove {{text}}", "删除“{{text}}”"],
  noText: ["No text here", "没有文字"],
  clear: ["Clear the stroke", "清除笔画"],
  needsText: ["Type the keyword, or choose “No text here”.", "请输入关键词，或选择“没有文字”。"],
  hasText: [
    "Remove the keywords first if the photo has no text.",
    "若照片没有文字，请先删除已输入的关键词。",
  ],
  stroke: ["Draw a stroke", "划一笔"],
  strokeDoes: [
    "Mark the keyword with one or more strokes; once it also has text, a new stroke starts the next keyword",
    "用一笔或多笔标出关键词；已有笔画和文字时则开始下一个",
  ],
});

/** The brush's radius in screen pixels. */
const BRUSH_RADIUS = 20;

export function WeakEditor({ assignment, photo, layout, draft, skip, submit }: EditorProps) {
  const field = useRef<HTMLInputElement>(null);
  const [keywords, setKeywords] = useState<Keyword[]>(() => {
    const saved = draft.currentLabels.keywords?.map(({ text, mask }) => ({
      text,
      mask: (mask ?? null) as Point[] | null,
    }));
    return saved?.length ? saved : [EMPTY_KEYWORD];
  });
  const view = useViewTools(photo, keywords);
  const [activeMask, setActiveMask] = useState<Point[] | null>(null);
  const [warning, warn] = useState<"needsText" | "hasText" | null>(null);
  const [earlier, current] = [keywords.slice(0, -1), keywords.at(-1) ?? EMPTY_KEYWORD];
  const typed = completedKeywords(keywords);
  const hasStrokeWithoutText = !!current.mask && !current.text.trim() && earlier.length > 0;

  const change = (changed: Keyword[]) => {
    setKeywords(changed);
    warn(null);
    draft.update({ keywords: changed });
  };
  const changeAndFocus = (changed: Keyword[]) => {
    change(changed);
    field.current?.focus();
  };
  const addKeyword = () =>
    current.text.trim() || hasStrokeWithoutText
      ? changeAndFocus([...typed, EMPTY_KEYWORD])
      : warn("needsText");
  const clear: Tool = {
    keys: ["Escape"],
    label: t("clear"),
    icon: IconEraser,
    inFields: true,
    disabled: !current.mask,
    run: () => current.mask && change([...earlier, { ...current, mask: null }]),
  };
  const trySubmit = () => (typed.length ? submit({ keywords: typed }) : warn("needsText"));
  const noText = () => (typed.length ? warn("hasText") : submit({ keywords: [] }));
  const press = (from: Point, { pointerType }: PointerEvent): Gesture => {
    const path = [clampPoint(from, photo)];
    const maskTo = (to: Point) => {
      path.push(clampPoint(to, photo));
      return maskFromStroke(path, Math.max(BRUSH_RADIUS / view.viewport.scale, 2)).map((point) =>
        clampPoint(point, photo),
      );
    };
    return {
      drag: (to) => setActiveMask(maskTo(to)),
      cancel: () => setActiveMask(null),
      end: (to, dragged) => {
        setActiveMask(null);
        if (dragged) changeAndFocus(withStroke(keywords, maskTo(to)));
        // On a phone, a tap on the photo closes the keyboard.
        else if (pointerType === "touch") blurFocusedElement();
        else field.current?.focus();
      },
    };
  };
  const lookup = useLookup(assignment, { id: earlier.length, field: () => field.current });
  const shapes = [...keywords, { text: "", mask: activeMask }].map(
    ({ text, mask }, index): Shape => ({
      points: mask,
      text,
      rough: true,
      appearance: index < earlier.length ? "confirmed" : "edited",
    }),
  );

  return (
    <EditorLayout
      {...layout}
      noSidebar
      shortcuts={[
        ...lookup.shortcuts,
        ...view.shortcuts,
        { keys: ["Enter", "Ctrl+Enter"], label: t("submit"), inFields: true, run: trySubmit },
        { keys: ["Shift+Enter"], label: t("another"), inFields: true, run: addKeyword },
        clear,
        { keys: ["N"], label: t("noText"), run: noText },
        lookup.tool,
        ...view.tools,
        skip.shortcut,
      ]}
      gestures={[[t("stroke"), t("strokeDoes")], ...view.gestures]}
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
        tools={[[clear]]}
        cursor="crosshair"
        press={press}
        shapes={shapes}
        overlay={lookup.overlay}
      />
      <div className="keyword-bar">
        <ReworkNote
          round={assignment.round}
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
                  onClick: singleClick(() => change(keywords.toSpliced(index, 1))),
                }}
              >
                {keyword.text}
              </Pill>
            ))}
          </Pill.Group>
        )}
        <Group gap="xs" wrap="nowrap">
          <TextInput
            ref={field}
            flex={1}
            size="md"
            aria-label={t("keyword")}
            placeholder={t("keyword")}
            value={current.text}
            maxLength={1000}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            enterKeyHint="send"
            // On a phone the keyboard would cover the photo before it has been seen.
            autoFocus={matchMedia("(pointer: fine)").matches}
            onChange={(event) => change([...earlier, { ...current, text: event.target.value }])}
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
            {t("submit")}
            <KeyHint>Enter</KeyHint>
          </Button>
        </Group>
        <Text role="status" size="sm" ta="center" c={warning ? "var(--wrong)" : "dimmed"}>
          {t(warning ?? (hasStrokeWithoutText ? "strayHint" : "hint"))}
        </Text>
      </div>
    </EditorLayout>
  );
}
