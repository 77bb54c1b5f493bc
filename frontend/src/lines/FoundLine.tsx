import { Anchor, Button, Group, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, memo, useState } from "react";
import { Link, useLocation } from "wouter";
import { type Api, api, queryClient, unwrap } from "../api/client";
import { editLink } from "../edits/links";
import { checkName, term } from "../i18n/terms";
import { shortId } from "../work/ShortId";
import { findShortcut } from "../work/shortcuts";
import { Marked } from "./Marked";
import { t } from "./messages";

interface Props {
  projectId: number;
  kind: Api["NewTaskKind"];
  found: Api["FoundLine"];
}

/** A line's crop beside its text, which is saved when the focus leaves it. */
export const FoundLine = memo(function FoundLine({ projectId, kind, found }: Props) {
  const [, navigate] = useLocation();
  const [saved, setSaved] = useState<Api["FoundLine"] | null>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const line = saved ?? found;
  const text = typed ?? line.text;
  const save = useMutation({
    mutationFn: (body: Api["PatchedLineChangeRequest"]) =>
      unwrap(
        api.PATCH("/api/labels/{label_id}/lines/{position}", {
          params: { path: { label_id: line.annotation, position: line.line } },
          body,
        }),
      ),
    onSuccess: (row, sent) => {
      setSaved(row);
      setTyped((now) => (now === sent.text ? null : now));
      void queryClient.invalidateQueries({ queryKey: ["line-checks"], refetchType: "none" });
    },
  });
  const unsaved = text !== line.text;
  useWindowEvent("beforeunload", (event) => unsaved && event.preventDefault());
  const commit = () => unsaved && !save.isPending && save.mutate({ text });
  const editable = line.state !== "rework";
  const toggleIllegible = () => editable && kind === "full" && save.mutate({ illegible: !line.illegible });
  const link = editLink(projectId, kind, line.photo, line.line);

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const field = event.currentTarget;
    const move = (step: number) => {
      const fields = [...document.querySelectorAll<HTMLInputElement>(".marked-field input")];
      const next = fields[fields.indexOf(field) + step];
      if (next) next.focus();
      else commit();
    };
    const revert = () => {
      setTyped(null);
      save.reset();
    };
    const keys: [string[], () => unknown][] = [
      [["Enter", "ArrowDown"], () => move(1)],
      [["Shift+Enter", "ArrowUp"], () => move(-1)],
      [["Escape"], revert],
      [["I"], toggleIllegible],
      [["E"], () => editable && !unsaved && navigate(link.href, link)],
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
      <Button size="compact-xs" variant="light" maw="100%" onClick={() => save.mutate({ text: other })}>
        {label}
      </Button>
    );

  const crop = (
    <img srcSet={`${found.crop} 1.6x`} alt={t("open", { photo: shortId(line.photo) })} loading="lazy" />
  );
  return (
    <li className="found-line">
      {editable ? (
        <Link {...link} tabIndex={-1}>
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
            aria-invalid={save.isError}
            placeholder={line.illegible ? term("illegible") : undefined}
            value={text}
            readOnly={!editable}
            maxLength={1000}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={commit}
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
          <Text span inherit c="var(--wrong)">
            {line.checks.map((check) => checkName(check)).join("; ")}
          </Text>
          {offer(line.reading, t("reads", { text: line.reading, score: line.disagreement }))}
          {offer(line.usual, t("usually", { text: line.usual }))}
          <Text span inherit role="status" c={save.error ? "var(--wrong)" : "jade.9"}>
            {save.isPending && t("saving")}
            {save.error
              ? t("notSaved", { cause: save.error.message })
              : save.isSuccess && !unsaved && term("saved")}
          </Text>
          {save.error && (
            <Button
              size="compact-xs"
              variant="default"
              onClick={() => save.mutate(unsaved ? { text } : save.variables)}
            >
              {term("retry")}
            </Button>
          )}
        </Group>
      </div>
    </li>
  );
});
