"""Normalising text for comparison."""

import re
import unicodedata
from functools import cache

import opencc

JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian, Sinhala and other scripts."""
_IDEOGRAPHS = r"\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
_NOT_CJK_OR_ASCII = re.compile(f"[^0-9a-z{_IDEOGRAPHS}]")


def fold(text: str) -> str:
    """Letters and digits only, with width and case folded."""
    return alphanumerics(unicodedata.normalize("NFKC", text).casefold())


def alphanumerics(text: str) -> str:
    """Return only the letters and digits, unchanged."""
    return "".join(filter(str.isalnum, text))


def is_writable(character: str) -> bool:
    return character.isprintable() or character in JOINERS


def is_ideograph(character: str) -> bool:
    return bool(re.fullmatch(f"[{_IDEOGRAPHS}]", character))


def simplify(text: str) -> str:
    """Traditional Chinese characters in their simplified forms."""
    return str(_converter().convert(text))


def fold_for_distance(text: str) -> str:
    """The RCTW-17 form: ideographs and ASCII letters and digits, simplified and in lower case."""
    return simplify(_NOT_CJK_OR_ASCII.sub("", fold(text)))


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def canonical_form(text: str) -> str:
    """Return the folded and simplified text, which is equal for all variants of a spelling."""
    return simplify(fold(text))
