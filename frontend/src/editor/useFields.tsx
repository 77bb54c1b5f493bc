import { Button, Group } from "@mantine/core";
import { IconSelectAll } from "@tabler/icons-react";
import { useState } from "react";
import { firstMissing, SIGN, useFieldSet } from "../fields/definitions";
import { FieldInputs, fieldShortcuts, type Target } from "../fields/FieldInputs";
import { t } from "../fields/messages";
import { signShapes } from "../fields/signShapes";
import { bounds, centre, contains, corners, hitTest, type Point } from "../geometry/points";
import type { Gesture } from "../photo/pointers";
import type { Shape } from "../photo/shapes";
import { KeyHint } from "../work/ShortcutHelp";
import { isTextField, type Shortcut, type Tool } from "../work/shortcuts";
import type { Subject } from "../work/subject";
import { wouldUngroup } from "./description";
import type { EditorState } from "./editorState";
import type { Line } from "./line";
import { useSuggestions } from "./useSuggestions";

/** The editor's controls for fields and signs. In a project that has none, they are all empty. */
export function useFields(subject: Subject, state: EditorState) {
  const fieldSet = useFieldSet();
  const { ofLines, ofPhotos, signs } = fieldSet;
  useSuggestions(subject, state, fieldSet);
  const [ticking, setTicking] = useState(false);
  const [dragged, setDragged] = useState<Point[] | null>(null);
  const { lines, selected, chosen, ticked } = state;
  const describesLines = ofLines.length > 0 || signs;

  const lineTarget: Target = { of: chosen, set: (field, value) => state.setField(field, value) };
  const photoTarget: Target = {
    of: [{ fields: state.photoFields }],
    set: (field, value) => state.setPhotoField(field, value(state.photoFields)),
  };
  const tickAndGoOn = () => {
    if (selected) state.tick([selected]);
    const next = lines[selected ? lines.indexOf(selected) + 1 : 0];
    if (next) state.select(next.id, { focus: isTextField(document.activeElement) });
  };
  const shortcuts: Shortcut[] = [
    ...fieldShortcuts(ofLines, lineTarget),
    ...fieldShortcuts(ofPhotos, photoTarget),
    ...(describesLines ? [{ keys: ["D"], label: t("tick"), run: tickAndGoOn }] : []),
    ...(signs ? [{ keys: ["F"], label: t("groupKey"), run: () => state.group() }] : []),
    ...(ticked.length
      ? [{ keys: ["Escape"], label: t("untick"), inFields: true, run: () => state.untick() }]
      : []),
  ];
  const tool: Tool = {
    keys: ["N"],
    label: t("tickOnPhoto"),
    icon: IconSelectAll,
    pressed: ticking,
    run: () => setTicking(!ticking),
  };
  const press = (from: Point): Gesture => ({
    drag: (to) => setDragged(corners(bounds([from, to]))),
    cancel: () => setDragged(null),
    end: (to, moved) => {
      setDragged(null);
      const box = corners(bounds([from, to]));
      const inside = state.lines.filter(({ points }) => contains(box, centre(points)));
      if (moved) state.untick();
      state.tick(moved ? inside : [hitTest(state.lines, to) ?? []].flat());
    },
  });
  const shapes: Shape[] = [
    ...(signs ? signShapes(lines, (line) => !!line.suggested?.includes(SIGN)) : []),
    ...(dragged ? [{ points: dragged, text: "", appearance: "drawing" as const, rough: true }] : []),
  ];

  const ungroups = wouldUngroup(lines, chosen);
  const bar = (describesLines || ofPhotos.length > 0) && (
    <section className="fields-bar" aria-label={t("fields")}>
      {ofPhotos.length > 0 && <b>{t("photo")}</b>}
      <FieldInputs fields={ofPhotos} target={photoTarget} />
      {describesLines && (
        <Group gap="xs" wrap="nowrap" h={22} onMouseDown={(event) => event.preventDefault()}>
          <b style={{ flex: 1 }}>
            {ticked.length
              ? t("ticked", { count: ticked.length })
              : selected
                ? t("line", { number: lines.indexOf(selected) + 1 })
                : t("noLine")}
          </b>
          {ticked.length > 0 && (
            <Button size="compact-xs" variant="subtle" onClick={() => state.untick()}>
              {t("untick")}
            </Button>
          )}
          {signs && (ungroups ? !!chosen[0]?.sign : chosen.length > 1) && (
            <Button size="compact-xs" variant="light" onClick={() => state.group()}>
              {t(ungroups ? "ungroup" : "group")}
              <KeyHint>F</KeyHint>
            </Button>
          )}
        </Group>
      )}
      <FieldInputs fields={ofLines} target={lineTarget} />
    </section>
  );
  return {
    ...{ fieldSet, shortcuts, shapes, bar, describesLines },
    tools: describesLines ? [tool] : [],
    press: ticking && describesLines ? press : null,
    stopTicking: () => setTicking(false),
    missingOn: (line: Line) => (line.illegible ? undefined : firstMissing(ofLines, line.fields)),
    missingOnPhoto: firstMissing(ofPhotos, state.photoFields),
  };
}
