/** Chinese text on a system with no Chinese font. */

export const FIRST_FONT = "var(--first-font, system-ui)";

/** An ideograph is exactly one em wide; the box that stands for a missing one is not. */
function systemHasChinese(): boolean {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return true;
  context.font = "100px sans-serif";
  const width = (text: string) => context.measureText(text).width;
  return width("烫") === 100 && width("\u{10fffd}") !== 100;
}

/** The font is 8 MB, so it is fetched only where it is needed. */
export async function provideChinese(): Promise<void> {
  if (systemHasChinese()) return;
  document.fonts.add(await new FontFace("Streetscribe", "url(/fonts/sans.otf)").load());
  // It must come first: Chromium caches shaped text, boxes included, by the first font of the list.
  document.documentElement.style.setProperty("--first-font", "Streetscribe");
}
