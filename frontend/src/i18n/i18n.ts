import i18next from "i18next";

export const LANGUAGES = { en: "English", "zh-Hans": "简体中文" } as const;
export type Language = keyof typeof LANGUAGES;

const STORAGE_KEY = "streetscribe:language";

function preferredLanguage(): Language {
  return (localStorage.getItem(STORAGE_KEY) ?? navigator.language).startsWith("zh") ? "zh-Hans" : "en";
}

i18next.on("languageChanged", (chosen) => {
  document.documentElement.lang = chosen;
});
void i18next.init({
  lng: preferredLanguage(),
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
  localStorage.setItem(STORAGE_KEY, chosen);
  void i18next.changeLanguage(chosen);
}

export function onLanguageChange(listener: () => void): () => void {
  i18next.on("languageChanged", listener);
  return () => i18next.off("languageChanged", listener);
}

let namespaces = 0;

/**
 * Register a feature's messages and return their translation function. They are [English, Simplified Chinese]
 * pairs, so that the compiler finds a missing translation. A key ending in `_one` is the English singular.
 */
export function defineMessages<Key extends string>(pairs: Record<Key, readonly [string, string]>) {
  const ns = `words${namespaces++}`;
  Object.keys(LANGUAGES).forEach((code, column) => {
    const entries = Object.entries<readonly string[]>(pairs).map(([key, pair]) => [key, pair[column]]);
    i18next.addResourceBundle(code, ns, Object.fromEntries(entries));
  });
  return (key: Key, values: Record<string, unknown> = {}): string =>
    i18next.t(key, { ns, count: values.count as number | undefined, replace: values });
}
