import { IconSearch } from "@tabler/icons-react";
/** Filters that live in the page's address, so that they can be bookmarked and Back undoes them. */

import { Group, NativeSelect, TextInput, type TextInputProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Children, type ReactNode, useEffect, useRef, useState } from "react";
import { useSearchParams } from "wouter";

const TYPING_MS = 250;

export type UrlValues = Record<string, string | undefined>;

export interface UrlState {
  values: UrlValues;
  /** Empty values are removed. With `replace`, Back skips the state before. */
  change(changes: UrlValues, replace?: boolean): void;
}

export function useUrlState(): UrlState {
  const [search, setSearch] = useSearchParams();
  return {
    values: Object.fromEntries(search),
    change(changes, replace = false) {
      const next = { ...Object.fromEntries(new URLSearchParams(window.location.search)), ...changes };
      setSearch(
        Object.entries(next).filter((entry): entry is [string, string] => !!entry[1]),
        { replace },
      );
    },
  };
}

/** Return the named values that are set. The API refuses parameters that it doesn't know. */
export function pick(values: UrlValues, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (values[name] ? [[name, values[name]]] : [])));
}

/** A field for one value. A pause in typing updates the address, and one stretch of typing is one step back. */
export function UrlInput({ url, name, ...input }: { url: UrlState; name: string } & TextInputProps) {
  const value = url.values[name] ?? "";
  const [typed, setTyped] = useState(value);
  const sent = useRef<string | null>(null);
  const send = useDebouncedCallback((text: string) => {
    const continues = sent.current !== null;
    sent.current = text;
    url.change({ [name]: text }, continues);
  }, TYPING_MS);
  useEffect(() => {
    if (value === sent.current) return;
    sent.current = null;
    setTyped(value);
  }, [value]);
  return (
    <TextInput
      {...input}
      value={typed}
      onChange={({ target, nativeEvent }) => {
        setTyped(target.value);
        if (!(nativeEvent as InputEvent).isComposing) send(target.value);
      }}
      onCompositionEnd={({ currentTarget }) => send(currentTarget.value)}
      onBlur={() => {
        send.flush();
        sent.current = null;
      }}
    />
  );
}

interface SelectProps {
  url: UrlState;
  name: string;
  label: string;
  /** Values and their labels. The first is the default, and has an empty value. */
  options: (readonly [string, string])[];
}

export function UrlSelect({ url, name, label, options }: SelectProps) {
  return (
    <NativeSelect
      aria-label={label}
      maw={220}
      data={options.map(([value, text]) => ({ value, label: text }))}
      value={url.values[name] ?? ""}
      onChange={({ target }) => url.change({ [name]: target.value })}
    />
  );
}

/** A search field, followed by the other filters. On a phone those share one row that scrolls. */
export function FilterBar({ children }: { children: ReactNode }) {
  const [search, ...others] = Children.toArray(children);
  return (
    <Group gap="xs">
      {search}
      <div className="filter-row">{others}</div>
    </Group>
  );
}

/** The search field of a filter bar. */
export function UrlSearch({ url, label }: { url: UrlState; label: string }) {
  return (
    <UrlInput
      url={url}
      name="text"
      type="search"
      flex="1 1 220px"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      maxLength={200}
    />
  );
}
