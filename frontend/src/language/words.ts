import i18next from "i18next";

export const LANGUAGES = { en: "English", "zh-Hans": "简体中文" } as const;
export type Language = keyof typeof LANGUAGES;

const STORED = "streetscribe:language";

function preferred(): Language {
  return (localStorage.getItem(STORED) ?? navigator.language).startsWith("zh") ? "zh-Hans" : "en";
}

i18next.on("languageChanged", (chosen) => {
  document.documentElement.lang = chosen;
});
void i18next.init({
  lng: preferred(),
  fallbackLng: "en",
  resources: {},
  initAsync: false,
  showSupportNotice: false,
  // React escapes what it shows.
  interpolation: { escapeValue: false },
});

export function language(): Language {
  return i18next.language as Language;
}

export function setLanguage(chosen: Language): void {
  localStorage.setItem(STORED, chosen);
  void i18next.changeLanguage(chosen);
}

export function onLanguageChange(listener: () => void): () => void {
  i18next.on("languageChanged", listener);
  return () => i18next.off("languageChanged", listener);
}

let namespaces = 0;

/**
 * A feature's text, as [English, Simplified Chinese] pairs, so that the compiler finds a missing
 * translation. A key ending in `_one` is the English singular of the key without it.
 */
export function words<Key extends string>(pairs: Record<Key, readonly [string, string]>) {
  const ns = `words${namespaces++}`;
  Object.keys(LANGUAGES).forEach((code, column) => {
    const entries = Object.entries<readonly string[]>(pairs).map(([key, pair]) => [key, pair[column]]);
    i18next.addResourceBundle(code, ns, Object.fromEntries(entries));
  });
  return (key: Key, values: Record<string, unknown> = {}): string =>
    i18next.t(key, { ns, count: values.count as number | undefined, replace: values });
}
