"""Recognising plate numbers in text."""

import re
import unicodedata

PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"
"""A mainland number is one of these, a letter, and five or six letters and digits."""
_IDEOGRAPH = "[\u4e00-\u9fff]"
_USE = "[挂学警港澳领试超]"
_GAP = r"[ ·•・.:\-]{0,2}"
_SERIAL = rf"(?:[A-Z\d]{{5,6}}|[A-Z\d]{{4}}{_USE}|[DF]{_GAP}\d{{5}})"

_MAINLAND = re.compile(
    "|".join(
        [
            rf"[{PROVINCES}]{_GAP}[A-Z]{_GAP}(?=.*\d){_SERIAL}",
            # With both a province and the dot, even a number whose digits all read as letters is one.
            rf"[{PROVINCES}] ?[A-Z] ?[·•・]{_GAP}{_SERIAL}",
            # The province is small and dense, and is mostly read as some other character, or not at all.
            rf"{_IDEOGRAPH}{_GAP}[A-Z]{_GAP}(?=(?:.*\d){{3}}){_SERIAL}",
            rf"\w? ?[A-Z][·•・]{_GAP}(?=(?:.*\d){{2}}){_SERIAL}",
        ]
    )
)
_PROVINCE = re.compile(f"[{PROVINCES}]")
_SIGN = r"[A-HJ-NP-Z\d]"
"""A character of a serial, which has no I or O."""
_TYPED = re.compile(
    rf"[{PROVINCES}]{_GAP}[A-HJ-Z]{_GAP}(?=(?:[A-Z ·]*\d){{3}})"
    rf"(?:{_SIGN}{{5,6}}|{_SIGN}{{4}}{_USE}|[DF]{_GAP}\d{{5}})(?![A-Z\d])"
)
_WORDS = "ISO|TEL|NO|EXIT"
"""Words that precede a number on signs, and so are no plate's prefix."""
_MOSTLY_DIGITS = r"(?=(?:.*\d){2})(?=(?:.*[\dOI]){3})"
_BARE = re.compile(
    "|".join(
        [
            rf"(?!{_WORDS})\w? ?[A-Z]{{1,3}}{_GAP}{_MOSTLY_DIGITS}[A-Z\d]{{3,6}}",
            r"\d{3,4}[·\-][A-Z][A-Z\d]{1,2}",
        ]
    )
)
_ROW = re.compile(rf"[A-Z]?{_GAP}(?=(?:.*\d){{2}}){_SERIAL}")


def is_plate(text: str) -> bool:
    """Whether the text alone shows that it is a mainland plate, even with its province misread."""
    return bool(_MAINLAND.fullmatch(_plain(text)))


def holds_plate(text: str) -> bool:
    """Whether what a person typed holds a whole mainland number, in any case and among other words."""
    return bool(_PROVINCE.search(text) and _TYPED.search(_plain(text).upper()))


def mentions_number(text: str) -> bool:
    """Whether what a person typed holds a plate's number of any kind, in any case and among other words."""
    plain = _plain(text).upper()
    return bool(_MAINLAND.search(plain)) or any(
        map(is_bare_number, [plain, *re.findall(r"[A-Z\d·\-]+", plain)])
    )


def is_bare_number(text: str) -> bool:
    """Whether it is a plate that lost its province, or one of Taiwan, Hong Kong or the like.

    A product's model number may read the same, so this counts only for a line of a plate's shape.
    """
    return 6 <= length_of(text) <= 8 and bool(_BARE.fullmatch(_plain(text)))


def is_serial(text: str) -> bool:
    """Whether it may be the end of a number, whose start is on another row or in another box."""
    return bool(_ROW.fullmatch(_plain(text)))


def is_garbled_number(text: str) -> bool:
    """Whether it may be what is left of a number that is hard to read."""
    return 4 <= length_of(text) <= 9 and sum(map(str.isdigit, text)) >= 2


def may_be_number(text: str) -> bool:
    """Whether it is worth reading again: it has a digit, and a capital or enough characters for a number."""
    has_capital = any(map(str.isupper, text))
    return is_garbled_number(text) or (length_of(text) <= 9 and has_capital and any(map(str.isdigit, text)))


def length_of(text: str) -> int:
    return sum(map(str.isalnum, text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" .·-|[]()'\"")
