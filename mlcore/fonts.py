"""Finding installed fonts. Noto Sans SC and Noto Serif SC are bundled, under the SIL Open Font License."""

from functools import lru_cache
from pathlib import Path

import pylopdf_fonts_zh_cn
from fontTools.ttLib import TTFont

from mlcore.text import JOINERS

SANS = pylopdf_fonts_zh_cn.sans_path()
SERIF = pylopdf_fonts_zh_cn.serif_path()
BUNDLED = (SANS, SERIF)

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
)
SUFFIXES = (".ttf", ".otf", ".ttc")


def installed() -> tuple[Path, ...]:
    """The bundled fonts, and those in the system's and the user's font folders."""
    found = (path for folder in FOLDERS for path in Path(folder).expanduser().rglob("*"))
    return (*BUNDLED, *sorted(path for path in found if path.suffix.lower() in SUFFIXES))


@lru_cache(64)
def characters(path: Path) -> frozenset[str]:
    """Return the characters that a font can render: none if it is damaged or has only bitmaps."""
    try:
        with path.open("rb") as file:
            font = TTFont(file, fontNumber=0, lazy=True)
            scales = {"glyf", "CFF "} & set(font.keys())
            return frozenset([*map(chr, font.getBestCmap()), *JOINERS] if scales else ())
    except Exception:  # A damaged table fails in whatever way its parser does.
        return frozenset()
