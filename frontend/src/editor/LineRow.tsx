import { IconEyeQuestion, IconTrash } from "@tabler/icons-react";
import { memo, useLayoutEffect, useRef } from "react";
import { term } from "../language/terms";
import { Crop } from "../photo/Crop";
import type { Look } from "../photo/marks";
import type { Photo } from "../photo/photo";
import { once } from "../work/keys";
import { LineState } from "../work/LineState";
import { Alternatives, DoubtMarks } from "./Alternatives";
import { withChoice } from "./doubts";
import type { Line } from "./line";
import type { Sheet } from "./sheet";
import { t } from "./words";

interface Props {
  sheet: Sheet;
  photo: Photo;
  line: Line;
  look: Look;
  number: number;
  top: number;
  chosen: boolean;
  /** The sheet's count while this line is chosen. */
  focusRequest: number;
  remark: string;
  reading: boolean;
  /** The character lookup is open for this line. */
  lookingUp: boolean;
}

export const LineRow = memo(function LineRow({
  sheet,
  photo,
  line,
  look,
  number,
  top,
  chosen,
  focusRequest,
  remark,
  reading,
  lookingUp,
}: Props) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!focusRequest || !sheet.takeFocusRequest()) return;
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [focusRequest, sheet]);
  // A reading arrives selected: somebody who was just about to type replaces it, and doesn't add to it.
  const shown = useRef(line.text);
  useLayoutEffect(() => {
    if (!line.typed && line.text !== shown.current && document.activeElement === field.current)
      field.current?.select();
    shown.current = line.text;
  }, [line]);
  // A candidate from the lookup is one character: it goes after a reading that is selected as a whole.
  useLayoutEffect(() => {
    const input = field.current;
    if (lookingUp && input?.selectionStart === 0 && input.selectionEnd === line.text.length)
      input.selectionStart = input.selectionEnd;
  }, [lookingUp, line.text]);
  return (
    <li className="line" style={{ top }} aria-current={chosen} data-look={look}>
      <LineState look={look} number={number} />
      {/* biome-ignore lint/a11y: a larger target for the field below it */}
      <div
        className="line-top"
        onMouseDown={(event) => event.preventDefault()}
        // Not before the click: choosing shows the alternatives, and one could come under the pointer.
        onClick={() => sheet.choose(line.id, { focus: true })}
      >
        <Crop photo={photo} points={line.points} text={line.text} />
        {remark && (
          <span className="line-remark" title={remark}>
            {remark}
          </span>
        )}
        {chosen && (
          <Alternatives line={line} pick={(choice) => sheet.type(line.id, withChoice(line.text, choice))} />
        )}
      </div>
      <div className="line-field">
        {line.doubts.length > 0 && <DoubtMarks line={line} />}
        <input
          ref={field}
          className="line-text"
          aria-label={t("textOf", { number })}
          placeholder={line.illegible ? term("illegible") : t(reading ? "readingNow" : "typeHere")}
          value={line.text}
          maxLength={1000}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          onFocus={() => chosen || sheet.choose(line.id)}
          onChange={(event) => sheet.type(line.id, event.target.value)}
          onScroll={({ currentTarget }) =>
            currentTarget.previousElementSibling?.scrollTo(currentTarget.scrollLeft, 0)
          }
        />
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: keeps the caret in its field */}
      <div className="line-buttons" onMouseDown={(event) => event.preventDefault()}>
        <button
          type="button"
          tabIndex={-1}
          aria-label={term("illegible")}
          title={`${t("illegible")} (Alt+I)`}
          aria-pressed={line.illegible}
          onClick={() => sheet.toggleIllegible(line.id)}
        >
          <IconEyeQuestion size={16} />
        </button>
        <button
          type="button"
          tabIndex={-1}
          aria-label={t("remove")}
          title={`${t("remove")} (Alt+X)`}
          onClick={once(() => sheet.remove(line.id))}
        >
          <IconTrash size={16} />
        </button>
      </div>
    </li>
  );
});
