"""One text file an image, with one line of text a row: ICDAR, RCTW-17, CTW1500 and Total-Text."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import cv2
import numpy as np

from mlcore.crops import shift_start
from mlcore.formats import icdar_layout, icdar_rows, parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import FileLabels, RowFormat
from mlcore.formats.folder_stats import Tally
from mlcore.formats.icdar_layout import RowKind
from mlcore.formats.icdar_rows import NUMBER, TOTAL_TEXT_START
from mlcore.formats.text_file import NumberedLine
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


def has_coordinates(lines: list[NumberedLine]) -> bool:
    return any(_NUMBERS.match(line) for _number, line in lines)


def has_gt_prefix(file: PurePath) -> bool:
    return bool(_PREFIXES.match(file.name))


def fits(head: list[NumberedLine], file: PurePath) -> bool:
    if not head or icdar_layout.has_rows(
        icdar_layout.count_row_kinds(row for _number, row in _join_rows(head))
    ):
        return True
    # Lists of crops are called gt_ too, and have tabs.
    return has_gt_prefix(file) and "\t" not in head[0][1]


def read(lines: Iterable[NumberedLine], labels: FileLabels) -> str:
    """Read a file's rows into `labels`, and return the name of their format."""
    file, whole = PurePath(labels.name), _join_rows(lines, labels.options.as_is)
    tally = icdar_layout.count_row_kinds(row for _number, row in whole)
    labels.folder_stats.count(file, tally)
    of_folder = partial(labels.folder_stats.tally, file)
    layout = RowFormat(labels.options.rows or icdar_layout.detect_layout(tally, of_folder))
    found = []
    for number, row in whole:
        with labels.row(number):
            found.append(icdar_rows.READERS[layout](row, labels))
    key = _PREFIXES.sub("", file.stem)
    if not whole and _is_by_cvat(of_folder()):
        labels.put_empty_frame(key)
    elif found or not whole:
        labels.put(key, found)
    return NAMES[layout]


def _is_by_cvat(folder: Tally) -> bool:
    """Whether the folder is CVAT's ICDAR export, which has an empty file for each untouched photo."""
    return 2 * folder[RowKind.BY_CVAT] > folder[RowKind.BOXES] + folder[RowKind.QUADS]


def _join_rows(lines: Iterable[NumberedLine], as_is: bool = False) -> list[NumberedLine]:
    """Return the rows, joined where Total-Text wraps them, and without a comma that all of them end with.

    CTW1500's transcriptions start with the number of rows, which is dropped too.
    """
    whole: list[NumberedLine] = []
    for number, line in lines:
        is_open = whole and TOTAL_TEXT_START.match(whole[-1][1]) and "transcription" not in whole[-1][1]
        if is_open and not TOTAL_TEXT_START.match(line):
            whole[-1] = whole[-1][0], f"{whole[-1][1]} {line}"
        elif line.strip(",;"):
            whole.append((number, icdar_rows.with_commas(line)))
    if len(whole) > 1 and all(row.endswith(",") for _number, row in whole) and not as_is:
        whole = [(number, row[:-1]) for number, row in whole]
    return whole[1:] if whole and whole[0][1] == str(len(whole) - 1) else whole


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    for item, lines in output.fully_labelled(items):
        output.photo(f"{item.split}/images/{item.name}", item)
        text = "".join(_format_row(item, line, output) for line in lines)
        output.file(f"{item.split}/gt/{PREFIX}{item.name.stem}.txt", text.encode())


def _format_row(item: ExportItem, line: Region, output: ExportWriter) -> str:
    if len(line.points) == 4:
        corners = parsing.flatten(line.points)
        output.report_loss("rounded", item, any(value != round(value) for value in corners))
    else:
        corners = parsing.flatten(clamped(_min_area_quad(line.points), item.width, item.height))
        output.report_loss("curves", item)
    line = replace(line, text=output.on_one_line(item, line.text))
    text = output.text_or_illegible_mark(item, line, lambda text: text == parsing.ILLEGIBLE)
    return ",".join([*(str(round(value)) for value in corners), text]) + "\n"


def _min_area_quad(points: Points) -> Points:
    """Return the smallest enclosing rectangle, with its corners ordered to keep the reading direction."""
    corners = as_points(cv2.boxPoints(cv2.minAreaRect(np.array(points, np.float32))))
    corners = corners if signed_area(corners) > 0 else corners[::-1]
    half = len(points) // 2
    ends = (points[0], points[half - 1], points[half], points[-1])
    return min(
        (shift_start(corners, steps) for steps in range(4)), key=lambda quad: sum(map(math.dist, quad, ends))
    )
