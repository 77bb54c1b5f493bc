"""Detecting mojibake: text that was decoded with the wrong encoding."""

import re
import unicodedata
from functools import cache

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_NOT_LATIN = re.compile("[\u0370-\u07ff]")
_WORD = re.compile("[A-Za-z\u00c0-\u07ff]+")
_SYMBOLS = frozenset("αβγδθλμπσφωΔΦΩ×÷")
"""Non-Latin characters that may stand beside Latin letters, in units and formulas."""
_UTF8_CHINESE = re.compile(rb"(?<![\x80-\xff])(?:[\xe4-\xe9][\x80-\xbf]{2}){2,}(?![\x80-\xff])")
_COMMON_IN_GBK = re.compile(rb"(?:[\x00-\x7f]|[\xb0-\xd7][\xa1-\xfe])*")
_RUN = re.compile(r"[^\x00-\x7f]+")
_IN_WORD = re.compile(r"[A-Za-z]+[^\x00-\x7f][a-z]*|[^\x00-\x7f][a-z]{2,}")

RARE_SHARE = 0.2
"""Big5 read as GBK has about three times this share of rare characters; real signs have almost none."""
SHORT_SIGN = 4
"""A shop's name of up to so many characters may be all rare ones. Shift_JIS read as GBK nearly always is."""
SHORT_FILE = 8
"""GBK with more characters than this is practically never valid UTF-8 too."""


def is_garbled(text: str) -> bool:
    """Whether it has private-use or control characters, a word of mixed alphabets, or UTF-8 read as GBK."""
    if _FORBIDDEN.search(text):
        return True
    if _NOT_LATIN.search(text) and any(len(_alphabets(word)) > 1 for word in _WORD.findall(text)):
        return True
    return bool(_UTF8_CHINESE.search(text.encode("gb18030"))) and any(map(_is_rare, text))


def find_misdecoded(text: str, encoding: str) -> str:
    """Return a part of the text which shows that `encoding` is wrong for it, or "" if there is none."""
    runs = _RUN.findall(text)
    if encoding == "gb18030":
        if mixed := [run for run in runs if _UTF8_CHINESE.search(run.encode(encoding))]:
            return str(mixed[0])
        if word := next(filter(_is_western_word, _IN_WORD.findall(text)), ""):
            return str(word)
        size = sum(map(len, runs))
        if size > SHORT_SIGN and 2 * sum(sum(map(_is_rare_ideograph, run)) for run in runs) > size:
            return str(max(runs, key=len))
        rare = [sum(map(_suggests_big5, run)) for run in runs]
        return str(runs[rare.index(max(rare))]) if sum(rare) > RARE_SHARE * size else ""
    if encoding == "utf-8" and could_be_gbk(text):
        return next((word for word in _WORD.findall(text) if _is_no_word(word)), "")
    return ""


def could_be_gbk(text: str) -> bool:
    """Whether a text that was read as UTF-8 is short, and its bytes are common characters in GBK too."""
    other = "".join(_RUN.findall(text))
    return len(other) <= SHORT_FILE and bool(_COMMON_IN_GBK.fullmatch(other.encode()))


def _is_western_word(word: str) -> bool:
    """Whether it has a rare character whose bytes are an accented letter and the plain one after it."""
    return any(_is_rare_ideograph(one) and one.encode("gb18030")[1:].isalpha() for one in word)


def _is_rare_ideograph(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff" and _is_rare(character)


def _is_no_word(word: str) -> bool:
    """Whether it has no plain letter, and is one letter alone or has some that no common alphabet has."""
    if any(letter.isascii() for letter in word) or _SYMBOLS.issuperset(word):
        return False
    alphabets = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1255")
    return len(word) == 1 or not any(len(word.encode(one, "ignore")) == len(word) for one in alphabets)


def _alphabets(word: str) -> set[str]:
    letters = (letter for letter in word if letter.isalpha() and letter not in _SYMBOLS)
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in letters} - {"MODIFIER"}


def _suggests_big5(character: str) -> bool:
    """Whether it is rare, and has the bytes in GBK that a frequent character has in Big5."""
    return b"\xa1" <= character.encode("gb18030") < b"\xc7" and _is_rare(character)


@cache
def _is_rare(character: str) -> bool:
    """Whether it is none of the ideographs and marks of GB2312, nor one of the frequent ones of Big5."""
    simplified, traditional = (character.encode(codec, "ignore") for codec in ("gb2312", "big5"))
    if character.isascii() or character in "の·—–" or b"\xa4\x40" <= traditional <= b"\xc6\x7e":
        return False
    return not (simplified >= b"\xb0" or b"\xa1" <= simplified < b"\xa4")
