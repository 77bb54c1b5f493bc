"""The table type that CSV and XLSX readers return, and the CSV reader."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from mlcore import photos

Cells = dict[int, str]
"""A row's cells by column, from 0. Empty ones may be missing."""
Row = tuple[int, Cells | None]
"""A row's number and its cells, which are None if its quotes are broken."""

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_MOST_LINES_IN_A_ROW = 100
_PHOTO_NAME = re.compile(
    rf"\S(?:{'|'.join(map(re.escape, sorted(photos.SUFFIXES)))})[\" ]*(?:[,\t;|，；]|$)", re.I | re.M
)


class UnreadableCell(str):
    """Stands in for a cell whose text can't be determined. The string is the reason."""


@dataclass(frozen=True, slots=True)
class Table:
    rows: Iterator[Row]
    """The non-empty rows."""
    name: str = ""
    is_text: bool = False
    """Whether it came from delimited text, where an unquoted separator can shift a row's cells."""


def holds_a_row(cell: str) -> bool:
    """Whether it has several lines and a photo's name, as when a stray quote has joined rows."""
    return "\n" in cell and bool(_PHOTO_NAME.search(cell))


def split(text: str, separator: str) -> Iterator[Row]:
    """Split delimited text into rows. A stray quote breaks only its own line."""
    lines, number = _LINE.finditer(text), 0
    for line in lines:
        number += 1
        cells: list[str] | None = line[1].split(separator)
        first = number
        if '"' in line[1]:
            following = islice(_LINE.finditer(text, line.end()), _MOST_LINES_IN_A_ROW)
            cells, taken = _quoted(chain([line], following), separator)
            number += sum(1 for _line in islice(lines, taken - 1))
        if cells is None:
            yield first, None
        elif any(bare := [cell.strip() for cell in cells]):
            yield first, dict(enumerate(bare))


def _quoted(lines: Iterator[re.Match[str]], separator: str) -> tuple[list[str] | None, int]:
    """Return the cells of the quoted row that begins here, and its number of lines."""
    padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
    tidied = (padding.sub("", line[1]) + "\n" for line in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None, 1
    if reader.line_num > 1:
        # Where photos go by their stems, only the separators show that a cell has taken in other rows.
        by_stems = not any(map(_PHOTO_NAME.search, cells))
        if any(holds_a_row(cell) or (by_stems and "\n" in cell and separator in cell) for cell in cells):
            return None, 1
    return cells, reader.line_num
