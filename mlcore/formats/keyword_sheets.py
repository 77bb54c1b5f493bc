"""A CSV, TSV or XLSX sheet of file names and keywords, read as weak labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath

from mlcore.formats import tables, xlsx
from mlcore.formats.file_labels import FileLabels, LeftOut
from mlcore.formats.tables import Cells, Row, Table, UnreadableCell
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_photo
from mlcore.regions import Keyword
from mlcore.text import canonical_form

MAX_ROWS = 2_000_000

_TOP = 50
"""Number of leading rows that are searched for headings."""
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
"""Headings of keyword columns. The second pattern counts only if nothing matches the first."""
_TOP_CHARACTERS = 2**18
_BETWEEN_KEYWORDS = re.compile(r"[\r\n|;；]")
_ERROR_VALUE = re.compile(
    r"#(N/A|N/D|NV|GETTING_DATA|NAME\?|名称\?|##+)|(Err|错误):\d{3}"
    r"|#(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|EXTERNAL|PYTHON|ERROR)!"
    r"|#(WERT|BEZUG|ZAHL|VALEUR|¡VALOR|溢出)!"
)
"""Error values of Excel, LibreOffice and Google Sheets, and the hashes of a column that is too narrow."""
_ROUNDED_NUMBER = re.compile(r"\d(\.\d+)?E\+[1-9]\d")
_FORCED_TEXT = re.compile(r'="([^"]*)"')
"""How CSV files keep a spreadsheet from taking 007 for a number."""


@dataclass(frozen=True, slots=True)
class _Columns:
    file: int
    keywords: list[int]
    first_row: int
    headings: Cells | None


def text_rows(text: str) -> Table:
    """Split text into rows, with the separator that reveals headings, or else the most photo names."""

    def revealed(separator: str) -> tuple[bool, int]:
        rows = islice(tables.split(text[:_TOP_CHARACTERS], separator), 10 * _TOP)
        top = [cells for _number, cells in rows if cells and len(cells) > 1]
        return any(map(_headed, top)), sum(any(map(names_photo, cells.values())) for cells in top)

    return Table(tables.split(text, max(",\t;|，；", key=revealed)), is_text=True)


def workbook_rows(data: bytes) -> list[Table]:
    return xlsx.tables(data)


def has_headings(table: Table) -> bool:
    return any(_headed(cells) for _number, cells in islice(table.rows, _TOP) if cells)


def read(sheets: Sequence[Table], labels: FileLabels) -> None:
    """Read the sheets into `labels`. Sheets of a workbook that name no photos are left out as notes."""
    reader, notes = _Reader(labels), []
    for table in sheets:
        top = list(islice(table.rows, _TOP))
        if columns := _columns(top):
            reader.read(chain(top, table.rows), columns, table, table.name if len(sheets) > 1 else "")
        elif top:
            notes.append(table.name)
    if notes and not reader.has_read:
        raise _ambiguous()
    for name in notes:
        labels.leave_out(LeftOut.FIELD, name)
    reader.finish()


class _Reader:
    def __init__(self, labels: FileLabels) -> None:
        self.has_read = False
        self._labels = labels
        self._rows = 0
        self._further: dict[str, list[str]] = defaultdict(list)
        """Keywords from a photo's later rows, stored at the end.

        Storing them row by row would be quadratic.
        """

    def read(self, rows: Iterable[Row], columns: _Columns, table: Table, part: str) -> None:
        self.has_read = True
        headings, used = columns.headings or {}, {columns.file, *columns.keywords}
        if {"annotation_id", "annotator"} <= set(headings.values()):
            raise InputError(_("it is Label Studio's CSV export. Export the project as JSON instead."))
        unread: Counter[int] = Counter()
        for number, cells in rows:
            if number < columns.first_row or (cells and cells == headings):
                continue
            self._count_row()
            with self._labels.row(number, part):
                others = [at for at, cell in (cells or {}).items() if cell and at not in used]
                if cells is None or (others and table.is_text and max(others) >= len(headings)):
                    raise _broken()
                if others:
                    unread.update(others)
                self._add(cells, columns)
        for at, count in sorted(unread.items()):
            self._labels.leave_out(LeftOut.FIELD, headings.get(at) or xlsx.column_name(at), count)

    def finish(self) -> None:
        while self._further:
            key, further = self._further.popitem()
            self._put(key, [*(keyword.text for keyword in self._labels.weak[key]), *further])

    def _count_row(self) -> None:
        self._rows += 1
        if self._rows > MAX_ROWS:
            raise InputError(_("it has more than %(most)d rows. Split it.") % {"most": MAX_ROWS})

    def _add(self, cells: Cells, columns: _Columns) -> None:
        """Add a row's readable keywords, and then raise if any other is unreadable."""
        if isinstance(key := cell_value(cells.get(columns.file, "")), UnreadableCell):
            raise InputError(key)
        if not key:
            raise InputError(_("it names no photo"))
        found = [keyword for at in columns.keywords for keyword in _keywords(cells.get(at, ""))]
        sound = [keyword for keyword in found if not isinstance(keyword, UnreadableCell)]
        if key in self._labels.weak:
            self._further[key] += sound
        elif sound:
            self._put(key, sound)
        if len(sound) < len(found):
            raise InputError(next(keyword for keyword in found if isinstance(keyword, UnreadableCell)))
        if not found:
            raise InputError(_("it has no keyword"))

    def _put(self, key: str, texts: list[str]) -> None:
        self._labels.put_keywords(key, list(map(Keyword, dict.fromkeys(texts))))


def _keywords(cell: str) -> list[str]:
    if isinstance(cell := cell_value(cell), UnreadableCell):
        return [cell]
    if tables.holds_a_row(cell):
        raise _broken()
    parts = [bare for part in _BETWEEN_KEYWORDS.split(cell) if (bare := part.strip())]
    return parts if parts == [cell] else list(map(cell_value, parts))


def cell_value(cell: str) -> str:
    """Return a cell's text, or an `UnreadableCell` if it holds an error value or a rounded number."""
    if _ERROR_VALUE.fullmatch(cell):
        return xlsx.error_value(cell)
    if _ROUNDED_NUMBER.fullmatch(cell):
        message = _(
            "%(value)s is a long number that has lost digits. Format its cell as text, and type it again."
        )
        return UnreadableCell(message % {"value": cell[:20]})
    return forced[1].strip() if (forced := _FORCED_TEXT.fullmatch(cell)) else cell


def _columns(top: list[Row]) -> _Columns | None:
    sound = [(number, cells) for number, cells in top if cells]
    named = Counter(at for _number, cells in sound for at, cell in cells.items() if names_photo(cell))
    above: tuple[int, Cells] = 0, {}
    for number, cells in sound:
        if any(map(names_photo, cells.values())):
            file = named.most_common(1)[0][0]
            used = {at for row, cells in sound if row >= number for at, cell in cells.items() if cell}
            # Under a heading that is not known, or beside another column, it could be anything.
            if len(used - {file}) != 1 or _filled(above[1]) > 1:
                raise _ambiguous()
            return _Columns(file, list(used - {file}), above[0] + 1, None)
        if (keywords := _keyword_columns(cells)) and _filled(cells) > 1:
            files = [at for at, _count in named.most_common() if at not in keywords]
            headed = _matching(_FILE, cells)
            if len(files := [at for at in headed if at in files] or headed or files) > 1 and not named:
                raise _ambiguous()
            if files:
                return _Columns(files[0], keywords, number + 1, cells)
        above = number, cells
    return None


def _ambiguous() -> InputError:
    return InputError(
        _('it is not clear which columns hold file names and keywords. Head them "file" and "keyword".')
    )


def _broken() -> InputError:
    return InputError(_("its quotes don't match, or it has more cells than there are headings"))


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells.values()))


def names_photo(cell: str) -> bool:
    return is_photo(PurePath(cell[-255:]))


def _matching(heading: re.Pattern[str], cells: Cells) -> list[int]:
    """Return the columns whose heading matches, ignoring any remark in brackets."""
    return [
        at
        for at, cell in cells.items()
        if heading.fullmatch(canonical_form(re.sub(r"[(（].*", "", cell[:60])))
    ]


def _keyword_columns(cells: Cells) -> list[int]:
    return _matching(_KEYWORDS[0], cells) or _matching(_KEYWORDS[1], cells)


def _headed(cells: Cells) -> bool:
    return bool(_matching(_FILE, cells) and _keyword_columns(cells))
