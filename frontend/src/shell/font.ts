/** A fallback font for systems that have no Chinese font. */

export const FIRST_FONT = "var(--first-font, system-ui)";

/** 一 is one flat stroke; the box that stands for a missing character is tall. */
function systemHasChinese(): boolean {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return true;
  context.font = "100px sans-serif";
  const { actualBoundingBoxAscent, actualBoundingBoxDescent, width } = context.measureText("一");
  return width > 0 && actualBoundingBoxAscent + actualBoundingBoxDescent < 30;
}

/** The font is 8 MB, so it is fetched only where it is needed. */
export async function loadChineseFontIfMissing(): Promise<void> {
  if (systemHasChinese()) return;
  document.fonts.add(await new FontFace("Streetscribe", "url(/fonts/sans.otf)").load());
  // It must come first: Chromium caches shaped text, boxes included, by the first font of the list.
  document.documentElement.style.setProperty("--first-font", "Streetscribe");
}
