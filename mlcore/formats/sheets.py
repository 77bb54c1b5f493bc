"""A CSV, TSV or XLSX sheet of file names and keywords, read as weak labels."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from mlcore.formats import rows
from mlcore.formats.file_labels import FileLabels
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_photo
from mlcore.regions import Keyword
from mlcore.sources import unreadable
from mlcore.text import plain

Row = tuple[int, list[Any] | None]
"""Its number, and its cells unless its quotes are broken."""

_TOP = 50
"""The rows in which the headings are looked for."""
_FILE = re.compile(
    r"(image|img|photo|picture)?(file)?(name|path)s?(?<!^name)|(image|img|photo|picture)(file|id)?s?|files?"
    r"|(图片|图像|照片|文件|档案?)(文件)?(名称?|路径|编号)?"
)
_KEYWORDS = (
    re.compile(r"(keywords?|关键[词字])\d*"),
    re.compile(
        r"(text|transcription|label|(shop|store|sign)name|文[字本]|标签|店铺?名称?|招牌(文字|名称)?)s?\d*"
    ),
)
"""The second kind counts only in a sheet with none of the first."""


@dataclass(frozen=True, slots=True)
class _Columns:
    file: int
    keywords: list[int]
    first_row: int
    headings: list[Any] | None


def text_rows(text: str) -> list[Row]:
    """With the separator that reveals headings, or else the most photo names."""
    lines = io.StringIO(text, newline=None).readlines()

    def revealed(separator: str) -> tuple[bool, int]:
        top = [cells for _number, cells in _split(lines[: 10 * _TOP], separator) if cells and len(cells) > 1]
        return any(map(_headed, top)), sum(any(map(_names_photo, cells)) for cells in top)

    return list(_split(lines, max(",\t;|，；", key=revealed)))


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    """After a quote that is never closed, reading goes on with the next line."""
    at = 0
    while at < len(lines):
        rest = (re.sub(r'(?<=") +$', "", lines[line]) for line in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error:
            yield (at := at + 1), None
            continue
        if any(cells):
            yield at + 1, cells
        at += reader.line_num


def workbook_rows(data: bytes) -> list[list[Row]]:
    """Those of each visible sheet."""
    # openpyxl is slow to import, and most processes never need it.
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > rows.MAX_BYTES:
            raise InputError(_("larger than %(limit)d MB") % {"limit": rows.MAX_BYTES // 2**20})
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [list(_filled(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        SyntaxError,
        RuntimeError,
        *rows.MALFORMED,
    ) as error:
        raise unreadable(error) from None


def _filled(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a size of one cell
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if any(cells := list(map(_cell, values))):
            yield number, cells


def _cell(value: Any) -> Any:
    """Text, except for a date or the like, of which nobody can tell how it was typed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, str | int | float) else value or ""


def has_headings(table: list[Row]) -> bool:
    return any(_headed(cells) for _number, cells in table[:_TOP] if cells)


def read(tables: list[list[Row]], labels: FileLabels) -> None:
    """In a workbook, sheets that name no photos are notes."""
    found = [(table, columns) for table in tables if (columns := _columns(table))]
    if not found and any(tables):
        raise _ambiguous()
    for table, columns in found:
        for number, cells in table:
            if number >= columns.first_row and not (cells and cells == columns.headings):
                with labels.row(number):
                    _add(cells, columns, labels)


def _add(cells: list[Any] | None, columns: _Columns, labels: FileLabels) -> None:
    if cells is None or (columns.headings and any(cells[len(columns.headings) :])):
        raise InputError(_("its quotes don't match, or it has more cells than there are headings"))
    key, *texts = (cells[at] if at < len(cells) else "" for at in (columns.file, *columns.keywords))
    if not all(isinstance(cell, str) for cell in (key, *texts)):
        raise InputError(_("a cell holds a date: format it as text, and type it again"))
    if not key:
        raise InputError(_("it names no photo"))
    if not (keywords := [bare for part in re.split(r"[\n|;；]", "\n".join(texts)) if (bare := part.strip())]):
        raise InputError(_("it has no keyword"))
    labels.put_keywords(key, list(dict.fromkeys([*labels.weak.get(key, ()), *map(Keyword, keywords)])))


def _columns(table: list[Row]) -> _Columns | None:
    sound = [(number, cells) for number, cells in table if cells]
    named = Counter(
        at for _number, cells in sound[:_TOP] for at, cell in enumerate(cells) if _names_photo(cell)
    )
    above: list[Any] = []
    for number, cells in sound[:_TOP]:
        if any(map(_names_photo, cells)):
            file = named.most_common(1)[0][0]
            used = {at for row, cells in sound if row >= number for at, cell in enumerate(cells) if cell} - {
                file
            }
            # Under a heading that is not known, or beside another column, it could be anything.
            if len(used) != 1 or sum(map(bool, above)) > 1:
                raise _ambiguous()
            return _Columns(file, list(used), number, None)
        if (keywords := _keyword_columns(cells)) and sum(map(bool, cells)) > 1:
            files = [at for at, _count in named.most_common() if at not in keywords]
            headed = _matching(_FILE, cells)
            if len(files := [at for at in headed if at in files] or headed or files) > 1 and not named:
                raise _ambiguous()
            if files:
                return _Columns(files[0], keywords, number + 1, cells)
        above = cells
    return None


def _ambiguous() -> InputError:
    return InputError(
        _('it is not clear which columns hold file names and keywords. Head them "file" and "keyword".')
    )


def _names_photo(cell: Any) -> bool:
    return isinstance(cell, str) and is_photo(PurePath(cell))


def _matching(heading: re.Pattern[str], cells: list[Any]) -> list[int]:
    """A heading may have a remark in brackets."""
    bare = (plain(re.sub(r"[(（].*", "", str(cell)[:60])) for cell in cells)
    return [at for at, cell in enumerate(bare) if heading.fullmatch(cell)]


def _keyword_columns(cells: list[Any]) -> list[int]:
    return _matching(_KEYWORDS[0], cells) or _matching(_KEYWORDS[1], cells)


def _headed(cells: list[Any]) -> bool:
    return bool(_matching(_FILE, cells) and _keyword_columns(cells))
