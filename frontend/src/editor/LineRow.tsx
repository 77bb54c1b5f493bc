import { IconEyeQuestion, IconTrash } from "@tabler/icons-react";
import { memo, useLayoutEffect, useRef } from "react";
import { Choices, comboboxProps } from "../completion/Choices";
import { useCompletion } from "../completion/useCompletion";
import type { Field, FieldSet } from "../fields/definitions";
import { t as fieldText } from "../fields/messages";
import { ValueChips } from "../fields/ValueChips";
import { term } from "../i18n/terms";
import { LineCrop } from "../photo/LineCrop";
import type { Photo } from "../photo/photo";
import type { Appearance } from "../photo/shapes";
import { LineStatus } from "../work/LineStatus";
import { isTextField, singleClick } from "../work/shortcuts";
import type { Subject } from "../work/subject";
import { useSelectedReading } from "../work/useSelectedReading";
import { DoubtHighlights, OtherCharacters, OtherReadings, readingsHeight } from "./Alternatives";
import type { EditorState } from "./editorState";
import type { Line } from "./line";
import { t } from "./messages";

interface Props {
  state: EditorState;
  photo: Photo;
  line: Line;
  appearance: Appearance;
  number: number;
  top: number;
  selected: boolean;
  /** `EditorState.focusRequest` while this line is selected, otherwise 0. */
  focusRequest: number;
  remark: string;
  reading: boolean;
  /** The character lookup is open for this line. */
  lookingUp: boolean;
  subject: Subject;
  /** The project has known names to complete from. */
  completes: boolean;
  fieldSet: FieldSet;
  /** A required field that it lacks. */
  missing: Field | undefined;
  /** Undefined if the project has nothing to set on several lines. */
  ticked: boolean | undefined;
}

export const LineRow = memo(function LineRow({
  state,
  photo,
  line,
  appearance,
  number,
  top,
  selected,
  focusRequest,
  remark,
  reading,
  lookingUp,
  subject,
  completes,
  fieldSet,
  missing,
  ticked,
}: Props) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!focusRequest || !state.takeFocusRequest()) return;
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [focusRequest, state]);
  useSelectedReading(field, line.text, { byModel: !line.typed, lookingUp });
  const setText = (text: string) => state.setText(line.id, text);
  const completion = useCompletion({ subject, enabled: completes, text: line.text, setText });
  const names = lookingUp ? null : completion.list;
  const pick = (text: string) => {
    state.choose(line.id, text);
    // Typing goes on in this line's field, but a tap doesn't open a phone's keyboard.
    const focus = isTextField(document.activeElement) || !matchMedia("(pointer: coarse)").matches;
    state.select(line.id, { focus });
  };
  const height = `calc(var(--row-height) + ${readingsHeight(line)}px)`;
  return (
    <li className="line" style={{ top, height }} aria-current={selected} data-appearance={appearance}>
      <LineStatus appearance={appearance} number={number}>
        {ticked !== undefined && (
          <input
            type="checkbox"
            className="line-tick"
            tabIndex={-1}
            aria-label={fieldText("tickLine", { number })}
            checked={ticked}
            onChange={() => state.tick([line])}
          />
        )}
      </LineStatus>
      {/* biome-ignore lint/a11y: a larger target for the field below it */}
      <div
        className="line-top"
        onMouseDown={(event) => event.preventDefault()}
        // Select on click, not on press: selecting shows the alternatives, which could appear under the pointer.
        onClick={() => state.select(line.id, { focus: true })}
      >
        <LineCrop photo={photo} points={line.points} text={line.text} />
        {remark && (
          <span className="line-remark" title={remark}>
            {remark}
          </span>
        )}
        {selected && <OtherCharacters line={line} pick={pick} />}
        <ValueChips {...{ fieldSet, missing }} of={line} />
      </div>
      <div className="line-field">
        {line.doubts.length > 0 && <DoubtHighlights line={line} />}
        <input
          ref={field}
          {...(completes && comboboxProps(names))}
          {...completion.handlers}
          className="line-text"
          aria-label={t("textOf", { number })}
          placeholder={line.illegible ? term("illegible") : t(reading ? "readingNow" : "typeHere")}
          value={line.text}
          maxLength={1000}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          onFocus={() => selected || state.select(line.id)}
          onChange={(event) => setText(event.target.value)}
          onScroll={({ currentTarget }) =>
            currentTarget.previousElementSibling?.scrollTo(currentTarget.scrollLeft, 0)
          }
        />
        {names && <Choices list={names} />}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: keeps the caret in its field */}
      <div className="line-buttons" onMouseDown={(event) => event.preventDefault()}>
        <button
          type="button"
          tabIndex={-1}
          aria-label={term("illegible")}
          title={`${t("illegible")} (Alt+I)`}
          aria-pressed={line.illegible}
          onClick={() => state.toggleIllegible(line.id)}
        >
          <IconEyeQuestion size={16} />
        </button>
        <button
          type="button"
          tabIndex={-1}
          aria-label={t("remove")}
          title={`${t("remove")} (Alt+X)`}
          onClick={singleClick(() => state.remove(line.id))}
        >
          <IconTrash size={16} />
        </button>
      </div>
      {line.alternatives.length > 0 && <OtherReadings line={line} pick={pick} />}
    </li>
  );
});
