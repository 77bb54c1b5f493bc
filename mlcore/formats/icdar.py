"""One text file an image, with one line of text a row: ICDAR 2013, ICDAR 2015 and RCTW-17."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

import cv2
import numpy as np

from mlcore.crops import turned
from mlcore.formats import rows
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.writing import Item, Output
from mlcore.geometry import clamped, signed_area
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Points, Region, as_points

PREFIX = "gt_"

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = re.compile(rf'"?(?:{_NUMBER}[,;"\s]+){{3}}{_NUMBER}')
_QUAD = re.compile(rf"((?:{_NUMBER}\s*,\s*){{7}}{_NUMBER})\s*(?:,(.*))?", re.DOTALL)
_BOX = re.compile(rf'((?:{_NUMBER}[,\s]+){{3}}{_NUMBER})(?:[,\s]+"(.*)")?', re.DOTALL)
_RCTW_TAIL = re.compile(r"\s*([01])\s*,\s*(.*)", re.DOTALL)
_QUOTED_TAIL = re.compile(r'\s*[01]\s*,\s*".*"', re.DOTALL)
_BARE_TAIL = re.compile(r"\s*[01]\s*,\D.*", re.DOTALL)
"""Some copies of RCTW-17 have lost their quotes. A digit after the comma could be a price."""
_MORE_POINTS = re.compile(rf"\s*(?:{_NUMBER}\s*,\s*){{6}}")
"""Where a row of a set of curves goes on after its fourth point."""


def has_coordinates(lines: list[tuple[int, str]]) -> bool:
    return any(_NUMBERS.match(line) for _number, line in lines)


def is_named_as_one(file: PurePath) -> bool:
    return file.name.lower().startswith(PREFIX)


def dialect(lines: list[tuple[int, str]], named: bool) -> str | None:
    """What most rows are, so that a broken one doesn't decide."""
    tails = [quad[2] or "" for _number, line in lines if (quad := _QUAD.fullmatch(line))]
    if sum(bool(_BOX.fullmatch(line)) for _number, line in lines) > len(tails):
        return "ICDAR 2013"
    if 2 * sum(bool((_QUOTED_TAIL if named else _BARE_TAIL).fullmatch(tail)) for tail in tails) > len(tails):
        return "RCTW-17"
    if tails:
        return None if all(map(_MORE_POINTS.match, tails)) else "ICDAR 2015"
    # Lists of crops are called gt_ too, and have tabs.
    return "ICDAR 2015" if not lines or (named and "\t" not in lines[0][1]) else None


def read(lines: list[tuple[int, str]], labels: FileLabels, dialect: str) -> None:
    found = []
    for number, line in lines:
        with labels.row(number):
            found.append(DIALECTS[dialect](line))
    if found or not lines:
        file = PurePath(labels.name)
        labels.put(file.stem[len(PREFIX) :] if is_named_as_one(file) else file.stem, found)


def _parts(pattern: re.Pattern[str], row: str, form: str) -> tuple[list[str], str]:
    if not (match := pattern.fullmatch(row)):
        raise InputError(_("expected %(form)s") % {"form": form})
    return re.findall(_NUMBER, match[1]), match[2] or ""


def _row_2013(row: str) -> Region:
    corners, text = _parts(_BOX, row, 'left, top, right, bottom, "text"')
    return rows.region(rows.rectangle(*corners), re.sub(r'\\(["\\])', r"\1", text))


def _row_2015(row: str) -> Region:
    corners, text = _parts(_QUAD, row, "x1,y1,x2,y2,x3,y3,x4,y4,text")
    return rows.region(rows.polygon(corners), text.strip())


def _row_rctw(row: str) -> Region:
    form = 'x1,y1,x2,y2,x3,y3,x4,y4,difficult,"text"'
    corners, tail = _parts(_QUAD, row, form)
    (difficult,), text = _parts(_RCTW_TAIL, tail, form)
    return rows.hinted(rows.polygon(corners), re.sub(r'^"(.*)"$', r"\1", text), difficult)


DIALECTS: dict[str, Callable[[str], Region]] = {
    "ICDAR 2013": _row_2013,
    "ICDAR 2015": _row_2015,
    "RCTW-17": _row_rctw,
}


def write(items: Iterable[Item], output: Output) -> None:
    for item, lines in output.fully_labelled(items):
        output.photo(f"{item.split}/images/{item.name}", item)
        text = "".join(_written(item, line, output) for line in lines)
        output.file(f"{item.split}/gt/{PREFIX}{item.name.stem}.txt", text.encode())


def _written(item: Item, line: Region, output: Output) -> str:
    if len(line.points) == 4:
        corners = rows.flat(line.points)
        output.lose("rounded", item, any(value != round(value) for value in corners))
    else:
        corners = rows.flat(clamped(_around(line.points), item.width, item.height))
        output.lose("curves", item)
    text = output.unflagged(item, replace(line, text=output.on_one_line(item, line.text)), _is_reserved)
    return ",".join([*(str(round(value)) for value in corners), text]) + "\n"


def _is_reserved(text: str) -> bool:
    return text == rows.ILLEGIBLE or bool(_QUOTED_TAIL.fullmatch(text) or _MORE_POINTS.match(text))


def _around(points: Points) -> Points:
    """The smallest rectangle, with its corners in the order that keeps the reading direction."""
    corners = as_points(cv2.boxPoints(cv2.minAreaRect(np.array(points, np.float32))))
    corners = corners if signed_area(corners) > 0 else corners[::-1]
    half = len(points) // 2
    ends = (points[0], points[half - 1], points[half], points[-1])
    return min(
        (turned(corners, steps) for steps in range(4)), key=lambda quad: sum(map(math.dist, quad, ends))
    )
