"""Folding text so that forms a reader takes as equal compare as equal."""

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
    """Letters and digits only, each in the form that it has."""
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
    """What stays the same in every form of a text."""
    return simplify(fold(text))
