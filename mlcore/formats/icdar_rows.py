"""Parsing one row of an ICDAR-style text file, in each of its layouts."""

import ast
import csv
import math
import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import cv2
import numpy as np

from mlcore.formats import parsing
from mlcore.formats.file_labels import FileLabels, LeftOut, RowFormat
from mlcore.geometry import signed_area
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Points, Region

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
QUAD = re.compile(rf"((?:{NUMBER}\s*,\s*){{7}}{NUMBER})\s*(?:,(.*))?", re.DOTALL)
BOX = re.compile(rf'((?:{NUMBER}[,\s]+){{3}}{NUMBER})(?:[,\s]+"(.*)")?', re.DOTALL)
MARKED = re.compile(rf"((?:{NUMBER}\s*,\s*){{6,}})####(.*)", re.DOTALL)
"""CTW1500's test set, and many converted sets, have these four marks before the text."""
PAIRS = re.compile(rf"((?:{NUMBER}\s*,\s*{NUMBER}\s*(?:,\s*|$)){{3,}})(.*)", re.DOTALL)
QUOTED = re.compile(r'"(.*)",*', re.DOTALL)
SCRIPT = re.compile(r"([^,]*?)\s*,\s*(.*)", re.DOTALL)
DIFFICULT = re.compile(r"([01])(?:\.0)?\s*,\s*(.*)", re.DOTALL)
SCORED = re.compile(r"(?:(.*),\s*)?(0\.\d+|1\.0+)|(0\.\d+|1\.0+)\s*,\s*(.*)", re.DOTALL)
TOTAL_TEXT_START = re.compile(r"x:\s*\[")
_TOTAL_TEXT = re.compile(
    r"x:\s*\[+([^][]*)\]+\s*,\s*y:\s*\[+([^][]*)\]+\s*,"
    r"(?:\s*ornt:\s*\[([^]]*)\]\s*,)?\s*transcriptions?:\s*\[(.*)\]",
    re.DOTALL,
)
_SPREADSHEET_ROW = re.compile(rf'"?{NUMBER}"?([;\t])(?:"?{NUMBER}"?\1){{6}}|(?:"{NUMBER}",){{7}}')
_BOX_FILL = 0.8
"""The least share of its bounding rectangle that a real quad fills. Four points along an arc fill less."""
_LEAST_HEIGHT = 4


class TrailingNumbers(Enum):
    """What the numbers after a row's fourth point are."""

    POINTS = auto()
    TEXT = auto()
    EITHER = auto()


def classify_trailing_numbers(numbers: list[str]) -> TrailingNumbers:
    """Tell whether the numbers after a row's fourth point are more points, or text such as "1,200".

    Points lie near the first four, which then form no box.
    """
    if any(re.match(r"0\d", number) for number in numbers[8:]):
        return TrailingNumbers.TEXT
    if _from_offsets(numbers):
        return TrailingNumbers.POINTS
    points = parsing.polygon(numbers)
    quad, rest = points[:4], points[4:]
    left, top, right, bottom = parsing.bounds(quad)
    reach = math.dist((left, top), (right, bottom)) * max(1, len(rest) / 2)
    near = all(left - reach <= x <= right + reach and top - reach <= y <= bottom + reach for x, y in rest)
    if near == _is_box(quad):
        return TrailingNumbers.EITHER
    return TrailingNumbers.POINTS if near else TrailingNumbers.TEXT


def _is_box(quad: Points) -> bool:
    with np.errstate(over="ignore"):
        sides = cv2.minAreaRect(np.array(quad, np.float32))[1]
    return min(sides) >= _LEAST_HEIGHT and abs(signed_area(quad)) >= _BOX_FILL * sides[0] * sides[1]


def _from_offsets(numbers: list[str]) -> Points:
    """Return a polygon of CTW1500's first release: a bounding box and 14 offsets from its corner."""
    if len(numbers) != 32:
        return ()
    left, top, right, bottom = map(float, numbers[:4])
    offsets = parsing.polygon(numbers[4:])
    slack = 2 + 0.1 * min(right - left, bottom - top)
    if math.dist(parsing.bounds(offsets), (0, 0, right - left, bottom - top)) > slack:
        return ()
    return parsing.polygon([(left + x, top + y) for x, y in offsets])


def with_commas(row: str) -> str:
    """Convert a row that a spreadsheet saved with tabs, semicolons or quoted numbers to plain commas."""
    if not (match := _SPREADSHEET_ROW.match(row)):
        return row
    try:
        return ",".join(next(csv.reader([row], delimiter=match[1] or ",")))
    except csv.Error:
        return row


def numbers_in(text: str) -> list[str]:
    return re.findall(NUMBER, text)


def _matched(pattern: re.Pattern[str], text: str, form: str) -> re.Match[str]:
    if not (match := pattern.fullmatch(text)):
        raise InputError(_("expected %(form)s") % {"form": form})
    return match


def _quad(row: str, form: str) -> tuple[Points, str]:
    match = _matched(QUAD, row, form)
    return parsing.polygon(numbers_in(match[1])), (match[2] or "").strip()


def _unquoted(text: str) -> str:
    """Strip the quotes around a text. Inner quotes are doubled by spreadsheets, but not by the data sets."""
    if not (quoted := QUOTED.fullmatch(text)):
        return text
    return quoted[1] if '"' in quoted[1].replace('""', "") else quoted[1].replace('""', '"')


def _icdar_2013(row: str, _labels: FileLabels) -> Region:
    match = _matched(BOX, row, 'left, top, right, bottom, "text"')
    return parsing.region(
        parsing.rectangle(*numbers_in(match[1])), re.sub(r'\\(["\\])', r"\1", match[2] or "")
    )


def _icdar_2015(row: str, _labels: FileLabels) -> Region:
    return parsing.region(*_quad(row, "x1,y1,x2,y2,x3,y3,x4,y4,text"))


def _mlt(row: str, labels: FileLabels) -> Region:
    form = "x1,y1,x2,y2,x3,y3,x4,y4,script,text"
    points, text = _quad(row, form)
    if text not in parsing.NO_TEXT:
        script, text = _matched(SCRIPT, text, form).groups()
        return labels.described(parsing.region(points, text), {"script": script})
    return parsing.region(points, text)


def _rctw(row: str, labels: FileLabels) -> Region:
    form = 'x1,y1,x2,y2,x3,y3,x4,y4,difficult,"text"'
    points, text = _quad(row, form)
    difficult, text = ("0", text) if text in parsing.NO_TEXT else _matched(DIFFICULT, text, form).groups()
    return labels.line(points, _unquoted(text), {"difficult": difficult})


def _scored(row: str, labels: FileLabels) -> Region:
    form = "x1,y1,x2,y2,x3,y3,x4,y4,text,score"
    points, text = _quad(row, form)
    if text not in parsing.NO_TEXT:
        match = _matched(SCORED, text, form)
        text = (match[1] or match[4] or "").strip()
        labels.leave_out(LeftOut.SCORE)
    return parsing.region(points, text)


def _polygon(row: str, labels: FileLabels) -> Region:
    if TOTAL_TEXT_START.match(row):
        return _total_text(row, labels)
    # CVAT's ICDAR export has its boxes among its polygons.
    if BOX.fullmatch(row):
        return _icdar_2013(row, labels)
    if marked := MARKED.fullmatch(row):
        if len(numbers := numbers_in(marked[1])) % 2 and 0 <= float(numbers[-1]) <= 1:
            labels.leave_out(LeftOut.SCORE)
            numbers.pop()
        return _with_marks(parsing.polygon(numbers), marked[2].strip())
    match = _matched(PAIRS, row, "x1,y1,x2,y2,x3,y3,...,text")
    numbers, text = numbers_in(match[1]), match[2]
    if (
        len(numbers) > 8
        and not QUOTED.fullmatch(text)
        and classify_trailing_numbers(numbers) is TrailingNumbers.TEXT
    ):
        return _icdar_2015(row, labels)
    return parsing.region(_from_offsets(numbers) or parsing.polygon(numbers), _unquoted(text))


def _total_text(row: str, labels: FileLabels) -> Region:
    form = "x: [[...]], y: [[...]], ornt: [u'h'], transcriptions: [u'text']"
    xs, ys, orientation, written = _matched(_TOTAL_TEXT, row, form).groups()
    points = parsing.polygon(list(zip(numbers_in(xs), numbers_in(ys), strict=True)))
    labels.leave_out_fields({"ornt": orientation})
    return _with_marks(points, _python_text(written.strip()))


def _python_text(written: str) -> str:
    """Decode a Python string literal of Total-Text.

    Files written by hand may have an unescaped apostrophe.
    """
    if not written:
        return ""
    text = _matched(re.compile(r"""u?(['"])(.*)\1""", re.DOTALL), written, "u'text'")[2]
    if "\\" in text:
        with suppress(SyntaxError, ValueError):
            return parsing.text_of(ast.literal_eval(written))
    return text


def _with_marks(points: Points, text: str) -> Region:
    """Build a region, taking a single "#" for illegible, as Total-Text does."""
    return parsing.region(points, parsing.ILLEGIBLE if text == "#" else text)


READERS: dict[RowFormat, Callable[[str, FileLabels], Region]] = {
    RowFormat.ICDAR2013: _icdar_2013,
    RowFormat.ICDAR2015: _icdar_2015,
    RowFormat.MLT: _mlt,
    RowFormat.RCTW: _rctw,
    RowFormat.POLYGON: _polygon,
    RowFormat.SCORED: _scored,
}
