"""Reading a list of known names: a text file with one to a line, or a CSV, TSV or XLSX sheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from mlcore.formats import tables, xlsx
from mlcore.formats.keyword_sheets import MAX_ROWS, cell_value
from mlcore.formats.tables import Cells, Row, Table, UnreadableCell
from mlcore.formats.text_file import TextFile, display_name
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.names.index import MAX_LENGTH, MAX_NAMES
from mlcore.names.keys import tidied
from mlcore.text import canonical_form

MAX_MB = 256
PROBLEMS_LISTED = 20

_TOP = 50
"""Number of leading rows that decide the separator and the columns."""
_HEADING_ROWS = 10
_SEPARATORS = "\t,;|，；"
_THING = r"shop|store|poi|brand|business|merchant|place|sign|company|restaurant"
_CHINESE_THING = r"店铺?|门店|商[店铺户家]|品牌|招牌|企业|公司|单位|地点|餐厅|poi"
_HEADINGS = (
    re.compile(
        rf"(({_THING})names?|({_CHINESE_THING})(名[称字]?|全称|简称)|keywords?|关键[词字]|alias(es)?|别名"
        r"|(known|chinese|english)?names?(zh|cn|en)?|(中文|英文)?名[称字]|[中英]文名)\d*"
    ),
    re.compile(rf"({_THING}|text|title)s?|{_CHINESE_THING}|(招牌)?文[字本]"),
)
"""Headings of columns of names. The second pattern counts only if nothing matches the first."""
_TITLE = re.compile(
    rf".*(名单|列表|清单|名录|一览表?|汇总表?|({_THING}|name)s?list)\d*|listof.*(({_THING}|name)s).*"
)
_NOT_NAMES = re.compile(r".*(地址|城市|类别|类型|电话|备注|address|city|category|type|phone|notes?)")
_NUMBER = re.compile(r"[\d\W_]*")
_NUMBERING = re.compile(
    r"^[ \t]*[(（]?(?P<number>\d{1,7})(?:(?P<decimal>[.．](?=\d))|[.．、)）]) *(?P<tabs>\t*)", re.M
)
_BULLET = re.compile(r"^(?:[•·●○▪■◆]|[-–*+]\s)\s*")


@dataclass(slots=True)
class NameFile:
    """The names of a file, and all that was left out of them."""

    names: set[str] = field(default_factory=set)
    duplicates: int = 0
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How the file was understood: its encoding, and the headings, columns and sheets that gave no names."""

    def add(self, cell: str, number: int, sheet: str = "") -> None:
        """Add a name, or record the problem with it."""
        if isinstance(cell, UnreadableCell):
            self.problem(cell, number, sheet)
        elif len(name := tidied(cell)) > MAX_LENGTH:
            self.problem(
                _("the text is longer than %(most)d characters") % {"most": MAX_LENGTH}, number, sheet
            )
        elif not _has_name(name):
            self.problem(_("it has no name with a letter or a digit"), number, sheet)
        elif name in self.names:
            self.duplicates += 1
        elif len(self.names) < MAX_NAMES:
            self.names.add(name)
        else:
            raise too_many()

    def problem(self, cause: str, number: int, sheet: str) -> None:
        self.problem_count += 1
        if len(self.problems) < PROBLEMS_LISTED:
            row = _("Row %(number)d: %(cause)s") % {"number": number, "cause": cause}
            self.problems.append(f"{sheet}: {row}" if sheet else row)


@dataclass(frozen=True, slots=True)
class _Columns:
    names: list[int]
    first_row: int = 0
    headings: Cells = field(default_factory=dict)


def too_many() -> InputError:
    return InputError(_("A list may hold %(most)s names at most.") % {"most": f"{MAX_NAMES:,}"})


def of_texts(texts: Iterable[str]) -> NameFile:
    found = NameFile()
    for number, text in enumerate(texts, start=1):
        found.add(text, number)
    return _refusing_empty(found)


def read(file: IO[bytes], name: str, encoding: str = "") -> NameFile:
    """Read a file of names. An InputError names the file and the cause."""
    found = NameFile()
    try:
        if file.seek(0, 2) > MAX_MB * 2**20:
            raise InputError(
                _("it is larger than %(most)d MB. Keep only the column of names.") % {"most": MAX_MB}
            )
        _read_sheets(_sheets(file, PurePath(name).suffix.lower(), encoding, found), found)
        return _refusing_empty(found)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _refusing_empty(found: NameFile) -> NameFile:
    if not found.names:
        raise InputError(" ".join([_("There are no names in it."), *found.problems[:1]]))
    return found


def _sheets(file: IO[bytes], suffix: str, encoding: str, found: NameFile) -> list[Table]:
    file.seek(0)
    start = file.read(8)
    if start.startswith(b"PK\x03\x04") and suffix not in (".zip", ".docx", ".ods", ".numbers"):
        return xlsx.tables(start + file.read())
    if start.startswith(
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\xff\xd8\xff", b"\x89PNG")
    ):
        raise _other_format()
    source = TextFile(file, encoding)
    with source.opened() as opened:
        text = opened.read().replace("\ufeff", "")
    if "\0" in text or re.match(r'\s*(\[\s*["{\[]|\{\s*"|\{\\rtf|<(\?xml|!doctype|html|table))', text, re.I):
        raise _other_format()
    if not (source.is_ascii or source.encoding.startswith("utf-8")):
        found.notes.append(_("Read as %(encoding)s.") % {"encoding": display_name(source.encoding)})
    text = _without_numbering(text)
    if separator := _separator(text, suffix):
        return [Table(tables.split(text, separator), is_text=True)]
    return [Table(_lines(text))]


def _other_format() -> InputError:
    return InputError(
        _("it is no list of names. Save it as text with a name on each line, or as CSV or XLSX.")
    )


def _without_numbering(text: str) -> str:
    """Drop the "1.", "2.", "3." of a list that was copied from a document.

    A number that may be a decimal, as in "4.85度C", is dropped only where it continues the count.
    """
    first = list(islice(_NUMBERING.finditer(text), 3))
    if [int(match["number"]) for match in first] != [1, 2, 3] or all(match["decimal"] for match in first):
        return text
    # Under tabbed headings the numbers are a column, and the others must keep their places.
    is_table, last = "\t" in text[: first[0].start()], 0

    def unnumbered(match: re.Match[str]) -> str:
        nonlocal last
        if match["decimal"] and int(match["number"]) != last + 1:
            return match[0]
        last = int(match["number"])
        return match["tabs"] if is_table else ""

    return _NUMBERING.sub(unnumbered, text)


def _separator(text: str, suffix: str) -> str:
    """Return what parts the columns, or "" if each line is one name, which may then hold a comma."""
    start = text[: 2**18]
    tops = {one: list(islice(tables.split(start, one), _TOP)) for one in _SEPARATORS}
    headed = {one: columns for one, top in tops.items() if (columns := _headed_columns(top))}
    if revealing := [one for one, columns in headed.items() if len(columns.headings) > 1]:
        return min(revealing, key=lambda one: headed[one].first_row)
    for separator, top in tops.items():
        parted = sum(len(cells) > 1 for _number, cells in top if cells)
        is_usual = suffix in (".csv", ".tsv") or separator == "\t" or len(top) == 1 or parted > 2
        if is_usual and 3 * parted >= 2 * len(top) > 0:
            return separator
    return "、" if start.count("、") > len(start.strip().splitlines()) else ""


def _lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", text), start=1):
        if len(name := _BULLET.sub("", line[1].strip())) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].replace('""', '"').strip()
        if name:
            yield number, {0: name}


def _read_sheets(sheets: list[Table], found: NameFile) -> None:
    """Read the sheets. Where some have a heading for names, the others are left out."""
    tops = [(table, top) for table in sheets if (top := list(islice(table.rows, _TOP)))]
    is_headed = [_headed_columns(top) is not None for _table, top in tops]
    for (table, top), headed in zip(tops, is_headed, strict=True):
        if any(is_headed) and not headed:
            found.notes.append(
                _('Left out the sheet "%(name)s", which has no heading for names.') % {"name": table.name}
            )
        else:
            columns = _headed_columns(top) or _unheaded_columns(top)
            _read_rows(chain(top, table.rows), columns, table, table.name if len(tops) > 1 else "", found)


def _read_rows(rows: Iterable[Row], columns: _Columns, table: Table, sheet: str, found: NameFile) -> None:
    unread: set[int] = set()
    for count, (number, cells) in enumerate(rows):
        if count >= MAX_ROWS:
            raise InputError(_("it has more than %(most)d rows. Split it.") % {"most": MAX_ROWS})
        if cells and number < columns.first_row:
            text = ", ".join(filter(None, cells.values()))[:MAX_LENGTH]
            found.notes.append(_('Took "%(text)s" for a heading.') % {"text": text})
        elif cells is None or (table.is_text and _overflows(cells, columns.headings)):
            found.problem(
                _("its quotes don't match, or it has more cells than there are headings"), number, sheet
            )
        elif cells != columns.headings:
            if len(cells) > 1:
                unread.update(at for at, cell in cells.items() if cell)
            # Beside a name, a cell such as "-" or "[]" only says that there is no alias.
            for cell in [cell for at in columns.names if _has_name(cell := cells.get(at, ""))] or [""]:
                found.add(cell_value(cell), number, sheet)
    if others := [
        columns.headings.get(at) or xlsx.column_name(at) for at in sorted(unread - {*columns.names})
    ]:
        found.notes.append(_("Left out the columns %(names)s.") % {"names": ", ".join(others)[:500]})


def _has_name(cell: str) -> bool:
    return any(map(str.isalnum, cell))


def _overflows(cells: Cells, headings: Cells) -> bool:
    return 0 < len(headings) < len(cells) and any(cell for at, cell in cells.items() if at >= len(headings))


def _name_columns(cells: Cells) -> list[int]:
    """Return the columns whose heading stands for names, ignoring any remark in brackets."""
    plain = {at: canonical_form(re.sub(r"[(（].*", "", cell[:60])) for at, cell in cells.items()}
    matching = ([at for at in plain if heading.fullmatch(plain[at])] for heading in _HEADINGS)
    return next(filter(None, matching), [])


def _headed_columns(top: list[Row]) -> _Columns | None:
    """Find the row of headings. Only titles may stand above it, or it is a name that reads like one."""
    widest_first = sorted(enumerate(top[:_HEADING_ROWS]), key=lambda row: _filled(row[1][1] or {}) < 2)
    for at, (number, cells) in widest_first:
        if cells and (names := _name_columns(cells)):
            above = [row for _number, row in top[:at] if row]
            if _filled(cells) > 1:
                is_heading = all(_filled(row) < _filled(cells) for row in above)
            else:
                is_sure = _HEADINGS[0].fullmatch(canonical_form(cells[names[0]]))
                is_heading = all(map(_is_title, above)) or (len(above) == 1 and bool(is_sure))
            if is_heading:
                return _Columns(names, number + 1, cells)
    return None


def _unheaded_columns(top: list[Row]) -> _Columns:
    """Find the one column that holds more than numbers, and any title or unknown headings above it."""
    rows = [(number, cells) for number, cells in top if cells]
    if not rows:
        return _Columns([0])
    is_wide = 2 * sum(_filled(cells) > 1 for _number, cells in rows) > len(rows)
    first_row = 0
    while len(rows) > 1 and _filled(rows[0][1]) == 1 and (is_wide or _is_title(rows[0][1])):
        first_row = rows.pop(0)[0] + 1
    worded = {at for _number, cells in rows[1:] or rows for at in _worded(cells)}
    if len(names := worded or {at for _number, cells in rows for at, cell in cells.items() if cell}) > 1:
        raise _ambiguous()
    if len(_worded(rows[0][1])) > 1:
        if any(_NOT_NAMES.fullmatch(canonical_form(rows[0][1].get(at, "")[:60])) for at in names):
            raise _ambiguous()
        return _Columns(list(names), rows[0][0] + 1, rows[0][1])
    return _Columns(list(names), first_row)


def _ambiguous() -> InputError:
    return InputError(
        _(
            "it is not clear which column holds the names. "
            'Head it "name", or put each name on a line of its own.'
        )
    )


def _worded(cells: Cells) -> list[int]:
    return [at for at, cell in cells.items() if not _NUMBER.fullmatch(cell)]


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells.values()))


def _is_title(cells: Cells) -> bool:
    return bool(_TITLE.fullmatch(canonical_form(re.sub(r"[(（].*", "", "".join(cells.values())[:200]))))
