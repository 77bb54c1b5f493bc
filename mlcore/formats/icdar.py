"""One text file an image, with one line of text a row: ICDAR, RCTW-17, CTW1500 and Total-Text."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import cv2
import numpy as np

from mlcore.crops import turned
from mlcore.formats import row_detection, row_formats, rows
from mlcore.formats.file_labels import FileLabels, RowFormat
from mlcore.formats.neighbours import Tally
from mlcore.formats.row_detection import Rows
from mlcore.formats.row_formats import NUMBER, TOTAL_TEXT_START
from mlcore.formats.text_file import Line
from mlcore.formats.writing import Item, Output
from mlcore.geometry import clamped, signed_area
from mlcore.regions import Points, Region, as_points

PREFIX = "gt_"
NAMES = {
    RowFormat.ICDAR2013: "ICDAR 2013",
    RowFormat.ICDAR2015: "ICDAR 2015",
    RowFormat.MLT: "ICDAR MLT",
    RowFormat.RCTW: "RCTW-17",
    RowFormat.POLYGON: "CTW1500/Total-Text",
    RowFormat.SCORED: "ICDAR 2015",
}

_PREFIXES = re.compile(rf"^(poly_)?{PREFIX}", re.IGNORECASE)
_NUMBERS = re.compile(rf'"?(?:{NUMBER}[,;"\s]+){{3}}{NUMBER}')


def has_coordinates(lines: list[Line]) -> bool:
    return any(_NUMBERS.match(line) for _number, line in lines)


def is_named_as_one(file: PurePath) -> bool:
    return bool(_PREFIXES.match(file.name))


def fits(head: list[Line], file: PurePath) -> bool:
    if not head or row_detection.has_rows(row_detection.tally_of(row for _number, row in _whole_rows(head))):
        return True
    # Lists of crops are called gt_ too, and have tabs.
    return is_named_as_one(file) and "\t" not in head[0][1]


def read(lines: Iterable[Line], labels: FileLabels) -> str:
    """Returns the name of the format that the rows are in."""
    file, whole = PurePath(labels.name), _whole_rows(lines, labels.options.as_is)
    tally = row_detection.tally_of(row for _number, row in whole)
    labels.neighbours.count(file, tally)
    of_folder = partial(labels.neighbours.tally, file)
    layout = RowFormat(labels.options.rows or row_detection.layout_of(tally, of_folder))
    found = []
    for number, row in whole:
        with labels.row(number):
            found.append(row_formats.READERS[layout](row, labels))
    key = _PREFIXES.sub("", file.stem)
    if not whole and _is_by_cvat(of_folder()):
        labels.put_empty_frame(key)
    elif found or not whole:
        labels.put(key, found)
    return NAMES[layout]


def _is_by_cvat(folder: Tally) -> bool:
    """CVAT's ICDAR export has an empty file for each photo that nobody has worked on."""
    return 2 * folder[Rows.BY_CVAT] > folder[Rows.BOXES] + folder[Rows.QUADS]


def _whole_rows(lines: Iterable[Line], as_is: bool = False) -> list[Line]:
    """The rows, joined where Total-Text wraps them, and without a comma that all of them end with.

    CTW1500's transcriptions start with the number of rows, which is dropped too.
    """
    whole: list[Line] = []
    for number, line in lines:
        is_open = whole and TOTAL_TEXT_START.match(whole[-1][1]) and "transcription" not in whole[-1][1]
        if is_open and not TOTAL_TEXT_START.match(line):
            whole[-1] = whole[-1][0], f"{whole[-1][1]} {line}"
        elif line.strip(",;"):
            whole.append((number, row_formats.with_commas(line)))
    if len(whole) > 1 and all(row.endswith(",") for _number, row in whole) and not as_is:
        whole = [(number, row[:-1]) for number, row in whole]
    return whole[1:] if whole and whole[0][1] == str(len(whole) - 1) else whole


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
    line = replace(line, text=output.on_one_line(item, line.text))
    text = output.unflagged(item, line, lambda text: text == rows.ILLEGIBLE)
    return ",".join([*(str(round(value)) for value in corners), text]) + "\n"


def _around(points: Points) -> Points:
    """The smallest rectangle, with its corners in the order that keeps the reading direction."""
    corners = as_points(cv2.boxPoints(cv2.minAreaRect(np.array(points, np.float32))))
    corners = corners if signed_area(corners) > 0 else corners[::-1]
    half = len(points) // 2
    ends = (points[0], points[half - 1], points[half], points[-1])
    return min(
        (turned(corners, steps) for steps in range(4)), key=lambda quad: sum(map(math.dist, quad, ends))
    )
