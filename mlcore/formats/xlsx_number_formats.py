"""Formatting a cell's value as a spreadsheet shows it, by its number format (ECMA-376, 18.8.31).

None means the text is unknown: it depends on the computer's language or the column's width, or the format
is a rare one. Points and thousands are written as in Chinese and English.
"""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
    45: "mm:ss",
    49: "@",
}
"""Format codes by id. Built-in dates and currencies are left out, since they vary by language."""

BUILT_IN_VALUES = (
    BUILT_IN
    | dict.fromkeys((14, 15, 16, 17, 22, *range(27, 32), 34, 35, 36, *range(50, 59)), "yyyy-mm-dd")
    | dict.fromkeys((5, 6, 7, 8, 11, 12, 13, 42, 44, 48), "General")
)
"""As `BUILT_IN`, for `format_value`, to which only the kind of a format matters."""

_KEPT_DIGITS = 15
_GENERAL_WIDTH = 11
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]|general|G/通用格式|am/pm|y+|m+|d+|h+|s+|.', re.I | re.S)
_NO_EFFECT = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)]|\*.", re.I)
_CURRENCY_AND_LOCALE = re.compile(r"\[\$([^-\]]*)(?:-(?:0?[0-9a-d]?[0-9a-f]{3}|[a-z]{2}-[a-z]{2}))?]", re.I)
_DIGITS = ("0", "#", "?")


class _Token(NamedTuple):
    code: str
    """The format code in lower case, or empty for literal text."""
    text: str = ""


def format_text(text: str, code: str) -> str:
    section = next((each for each in _sections(code) if _Token("@") in each), None)
    return text if section is None else "".join(text if code == "@" else own for code, own in section)


def format_number(number: float, code: str, *, from_1904: bool = False) -> str | None:
    value, sections = Decimal(f"{number:.{_KEPT_DIGITS}g}"), _sections(code)
    if not value.is_finite() or abs(value) >= 10**_KEPT_DIGITS:
        return None  # The spreadsheet has put zeros for its last digits.
    if any(token.code.startswith("[") for section in sections for token in section):
        return None
    sections = [each for each in sections if _Token("@") not in each] or _sections("General")
    at = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    section, sign = sections[at], "-" if value < 0 and at == 0 else ""
    if any(token.code[:1] in ("y", "m", "d", "h", "s") for token in section):
        return None if value < 0 else _format_date(number, section, from_1904)
    text = _format_decimal(abs(value), section)
    return text and (sign + text if re.search("[1-9]", text) else text)


def format_value(number: float, code: str, *, from_1904: bool = False) -> str | None:
    """Return a date in ISO form, a whole number as it is shown, and any other with all its decimals."""
    units = {token.code[:1] for section in _sections(code) for token in section}
    if units & {"y", "d"}:
        return format_number(
            number, "yyyy-mm-dd hh:mm:ss" if number % 1 else "yyyy-mm-dd", from_1904=from_1904
        )
    if units & {"h", "s"} or not number % 1:
        return format_number(number, code, from_1904=from_1904) or format_number(number, "0")
    return f"{Decimal(f'{number:.{_KEPT_DIGITS}g}'):f}"


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[_Token]]:
    sections: list[list[_Token]] = [[]]
    for token in _TOKEN.findall(code[:255] or "General"):
        if token == ";":
            sections.append([])
        elif not _NO_EFFECT.fullmatch(token):
            sections[-1].append(_token(token))
    return sections


def _token(token: str) -> _Token:
    if token[0] in '"\\_':
        return _Token("", {'"': token[1:-1], "\\": token[1:], "_": ""}[token[0]])
    if currency := _CURRENCY_AND_LOCALE.fullmatch(token):
        return _Token("", currency[1])
    if token in ("%", ",", ".", "/"):
        return _Token(token, token)
    if token in (*_DIGITS, "@") or token[0] == "[" or (token[0].isascii() and token[0].isalpha()):
        return _Token(token.lower().replace("g/通用格式", "general"))
    return _Token("", token)


def _format_decimal(value: Decimal, section: list[_Token]) -> str | None:
    codes = [token.code for token in section]
    if not set(codes) <= {"", "%", ",", ".", "general", *_DIGITS} or codes.count(".") > 1:
        return None
    texts, value = [token.text for token in section], value * 100 ** codes.count("%")
    if "general" in codes:
        texts[codes.index("general")] = plain = f"{value.normalize():f}"
        return None if "." in plain and len(plain) > _GENERAL_WIDTH else "".join(texts)
    places = [at for at, code in enumerate(codes) if code in _DIGITS]
    point = codes.index(".") if "." in codes else len(codes)
    before, after = [at for at in places if at < point], [at for at in places if at > point]
    commas = [at for at, code in enumerate(codes) if code == ","]
    if not places:
        return "".join(texts)
    if not before or len(after) > 10 or not all(before[0] < at < before[-1] for at in commas):
        return None
    if value >= 10**_KEPT_DIGITS:
        return None
    whole, _point, fraction = f"{value.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP):f}".partition(".")
    for at, digit in zip(after, fraction.rstrip("0").ljust(len(after)), strict=True):
        texts[at] = digit.strip() or "0" * (codes[at] == "0")
    digits = whole.lstrip("0").zfill(sum(codes[at] == "0" for at in before))
    for place, digit in enumerate(reversed(digits)):
        at = before[max(len(before) - 1 - place, 0)]
        texts[at] = digit + ("," if commas and place and place % 3 == 0 else "") + texts[at]
    return "".join(text for at, text in enumerate(texts) if at not in commas)


def _format_date(days: float, section: list[_Token], from_1904: bool) -> str | None:
    codes = [token.code for token in section if token.code[:1].isalpha()]
    # Spreadsheets disagree on dates before March 1900, since Excel counts 1900 as a leap year.
    if days > 2_900_000 or (days < 61 and not from_1904 and not {code[0] for code in codes} & set("hs")):
        return None
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    moment = start + timedelta(seconds=round(days * 86400))
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    fields = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    texts, at = [], 0
    for code, text in section:
        if code[:1].isalpha():
            previous, following = ["", *codes][at][:1], [*codes, ""][at + 1][:1]
            is_minute, at = code[0] == "m" and (previous == "h" or following == "s"), at + 1
            if code == "am/pm":
                text = "AM" if moment.hour < 12 else "PM"
            elif code[0] == "y":
                text = str(moment.year)[-2 if len(code) <= 2 else 0 :]
            elif code[0] in fields and len(code) <= 2:
                text = str(moment.minute if is_minute else fields[code[0]]).zfill(len(code))
            else:
                return None
        elif code in _DIGITS:
            return None
        texts.append(text)
    return "".join(texts)
