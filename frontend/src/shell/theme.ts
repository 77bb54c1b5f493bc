import { type CSSVariablesResolver, createTheme } from "@mantine/core";
import { term } from "../i18n/terms";
import { FIRST_FONT } from "./font";

const FONTS = `${FIRST_FONT}, -apple-system, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei",
  "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei", sans-serif`;

const closeButtonProps = {
  get "aria-label"() {
    return term("close");
  },
};

export const theme = createTheme({
  fontFamily: FONTS,
  headings: { fontFamily: FONTS, fontWeight: "650" },
  primaryColor: "jade",
  primaryShade: 7,
  defaultRadius: "md",
  components: {
    Badge: { defaultProps: { tt: "none" } },
    // A dialog's header must not count as the page's banner landmark.
    ModalHeader: { defaultProps: { role: "none" } },
    DrawerHeader: { defaultProps: { role: "none" } },
    Modal: { defaultProps: { closeButtonProps } },
    Drawer: { defaultProps: { closeButtonProps } },
  },
  colors: {
    jade: [
      "#e9f7f4",
      "#d2eee9",
      "#a6ddd3",
      "#76c9bc",
      "#49b3a4",
      "#27998b",
      "#148176",
      "#0b6b63",
      "#085650",
      "#06423e",
    ],
  },
});

/** Darker than Mantine's defaults, to reach a contrast of 4.5 to 1. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  dark: {
    "--mantine-color-body": "#1d2327",
    "--mantine-color-text": "#e3e6e8",
    "--mantine-color-dimmed": "#a9b2b9",
    "--mantine-color-placeholder": "#a0a8ae",
    "--mantine-color-anchor": "#76c9bc",
    "--mantine-color-error": "#ff9c94",
    "--mantine-color-red-filled": "#b42318",
  },
  light: {
    "--mantine-color-dimmed": "#59636b",
    "--mantine-color-placeholder": "#6c757d",
    "--mantine-color-error": "#b42318",
    "--mantine-color-red-light-color": "#a61e14",
    "--mantine-color-red-filled": "#b42318",
    "--mantine-color-yellow-light-color": "#7a4a00",
    "--mantine-color-blue-light-color": "#14508c",
    "--mantine-color-gray-light-color": "#444c54",
  },
});
