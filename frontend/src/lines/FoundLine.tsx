import { Anchor, Button, Group, Text } from "@mantine/core";
import { type KeyboardEvent, memo, useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Api } from "../api/client";
import { editLink } from "../edits/links";
import type { FieldSet } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import { checkName, term } from "../i18n/terms";
import { useObservable } from "../shell/observable";
import { shortId } from "../work/ShortId";
import { findShortcut } from "../work/shortcuts";
import { LineFields } from "./LineFields";
import { editOf, rowKey } from "./lineEdits";
import { Marked } from "./Marked";
import { t } from "./messages";

interface Props {
  projectId: number;
  kind: Api["NewTaskKind"];
  fieldSet: FieldSet;
  found: Api["FoundLine"];
}

/** Where the row is noted from which the editor was opened. It gets the focus back. */
const LAST_OPENED = "streetscribe:opened-line";

/** A line's crop beside its text, which is saved when the focus leaves it. */
export const FoundLine = memo(function FoundLine({ projectId, kind, fieldSet, found }: Props) {
  const [, navigate] = useLocation();
  const [edit, setEdit] = useState(() => editOf(found, `${projectId}:${kind}`));
  if (found.annotation > edit.line.annotation && !edit.isUnsaved) setEdit(editOf(found, edit.list));
  const { text, isUnsaved: unsaved, error } = useObservable(edit);
  const line = edit.line.annotation === found.annotation ? found : edit.line;
  useEffect(() => () => edit.save(), [edit]);
  const [returned] = useState(() => sessionStorage.getItem(LAST_OPENED) === rowKey(found));
  const remember = () => sessionStorage.setItem(LAST_OPENED, rowKey(found));
  const editable = line.state !== "rework";
  const toggleIllegible = () =>
    editable && kind === "full" && edit.save({ illegible: !(edit.unsent?.illegible ?? line.illegible) });
  const link = editLink(projectId, kind, line.photo, line.line);

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const field = event.currentTarget;
    const move = (step: number) => {
      const fields = [...document.querySelectorAll<HTMLInputElement>(".marked-field input")];
      const next = fields[fields.indexOf(field) + step];
      if (next) next.focus();
      else edit.save();
    };
    const open = () => {
      remember();
      navigate(link.href, link);
    };
    const keys: [string[], () => unknown][] = [
      [["Enter", "ArrowDown"], () => move(1)],
      [["Shift+Enter", "ArrowUp"], () => move(-1)],
      [["Escape"], () => edit.revert()],
      [["I"], toggleIllegible],
      [["E"], () => editable && open()],
    ];
    const shortcuts = keys.map(([names, run]) => ({
      keys: names,
      run,
      label: "",
      inFields: names[0]?.length !== 1,
    }));
    const shortcut = findShortcut(shortcuts, event.nativeEvent);
    if (shortcut) event.preventDefault();
    shortcut?.run(event.nativeEvent);
  };
  const offer = (other: string | null, label: string) =>
    other &&
    editable && (
      <Button size="compact-xs" variant="light" maw="100%" onClick={() => edit.save({ text: other })}>
        {label}
      </Button>
    );

  const crop = (
    <img srcSet={`${found.crop} 1.6x`} alt={t("open", { photo: shortId(line.photo) })} loading="lazy" />
  );
  return (
    <li className="found-line">
      {editable ? (
        <Link {...link} tabIndex={-1} onClick={remember}>
          {crop}
        </Link>
      ) : (
        crop
      )}
      <div>
        <div className="marked-field">
          <span aria-hidden>{!unsaved && <Marked {...line} />}</span>
          <input
            aria-label={t("textOf", { number: line.line + 1, photo: shortId(line.photo) })}
            aria-invalid={!!error}
            // biome-ignore lint/a11y/noAutofocus: back from the editor, work goes on where it was
            autoFocus={returned}
            onFocus={() => sessionStorage.removeItem(LAST_OPENED)}
            placeholder={line.illegible ? term("illegible") : undefined}
            value={text}
            readOnly={!editable}
            maxLength={1000}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            onChange={({ target }) => edit.type(target.value)}
            onBlur={() => edit.save()}
            onKeyDown={onKeyDown}
            onScroll={({ currentTarget }) =>
              currentTarget.previousElementSibling?.scrollTo(currentTarget.scrollLeft, 0)
            }
          />
        </div>
        <Group gap="2px 8px" mt={2} fz="xs" c="dimmed">
          {[line.author ?? term("imported"), term(line.state), line.split && term(line.split)]
            .filter(Boolean)
            .join(" · ")}
          <Anchor
            component={Link}
            {...link}
            inherit
            ff="monospace"
            title={line.path ?? undefined}
            underline="always"
          >
            {shortId(line.photo)}
          </Anchor>
          {line.illegible && line.text && <span>{term("illegible")}</span>}
          <ValueChips fieldSet={fieldSet} of={line} />
          {editable && kind === "full" && !line.illegible && fieldSet.ofLines.length > 0 && (
            <LineFields fieldSet={fieldSet} values={line.fields} save={(fields) => edit.save({ fields })} />
          )}
          <Text span inherit c="var(--wrong)">
            {line.checks.map((check) => checkName(check)).join("; ")}
          </Text>
          {offer(line.reading, t("reads", { text: line.reading, score: line.disagreement }))}
          {offer(line.usual, t("usually", { text: line.usual }))}
          <Text span inherit role="status" c={error ? "var(--wrong)" : "var(--right)"}>
            {error
              ? t("notSaved", { cause: error.message })
              : edit.sending
                ? t("saving")
                : edit.saved && !unsaved && term("saved")}
          </Text>
          {error && (
            <Button
              size="compact-xs"
              variant="default"
              onClick={() => (edit.isConflict ? edit.save({ overwrite: true }) : edit.send())}
            >
              {edit.isConflict ? t("overwrite") : term("retry")}
            </Button>
          )}
          {error && (
            <Button size="compact-xs" variant="default" onClick={() => edit.revert()}>
              {term("cancel")}
            </Button>
          )}
        </Group>
      </div>
    </li>
  );
});
