"""A CSV, TSV or XLSX sheet that gives photos further columns, such as an external id, a place or a date."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice
from typing import IO

from mlcore.formats import keyword_sheets, tables, xlsx
from mlcore.formats.tables import Cells, Row, Table, UnreadableCell
from mlcore.formats.text_file import TextFile
from mlcore.messages import InputError
from mlcore.messages import gettext as _

MAX_MB = 128
MAX_COLUMNS, MAX_NAME, MAX_VALUE = 50, 100, 500
EXPORT_HEADINGS = ("file", "path")

_TOP = 50
"""Number of leading rows that decide the separator and the columns."""
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_EXCEL_DATE = re.compile(r"([12]\d{3})/(\d\d?)/(\d\d?)(?: (\d\d?):(\d\d)(?::(\d\d))?)?")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


@dataclass(slots=True)
class ColumnSheet:
    names: list[str] = field(default_factory=list)
    rows: list[tuple[str, str, dict[str, str]]] = field(default_factory=list)
    """Each row's place in the file, the photo that it names, and its cells by column. Some may be empty."""
    problems: list[str] = field(default_factory=list)


def read(file: IO[bytes], name: str, names_photo: Callable[[str], bool], encoding: str = "") -> ColumnSheet:
    """Read a sheet. The column in which `names_photo` holds most often is the one that names the photos."""
    sheet = ColumnSheet()
    try:
        if file.seek(0, 2) > MAX_MB * 2**20:
            raise InputError(_("it is larger than %(most)d MB. Split it.") % {"most": MAX_MB})
        found = _tables(file, encoding, names_photo)
        unread = [table.name for table in found if not _read_table(table, names_photo, sheet, len(found) > 1)]
        if len(unread) == len(found):
            raise InputError(_("no column holds the paths or file names of this project's photos."))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    sheet.problems += [_('The sheet "%(name)s" names no photo.') % {"name": one} for one in unread]
    return sheet


def _tables(file: IO[bytes], encoding: str, names_photo: Callable[[str], bool]) -> list[Table]:
    file.seek(0)
    if (start := file.read(4)) == b"PK\x03\x04":
        return xlsx.tables(start + file.read(), as_values=True)
    with TextFile(file, encoding).opened() as opened:
        text = opened.read().replace("\ufeff", "")
    if "\0" in text:
        raise InputError(_("it is no sheet. Save it as CSV or XLSX."))

    def revealed(separator: str) -> tuple[int, int]:
        top = [cells for _number, cells in islice(tables.split(text[: 2**18], separator), _TOP) if cells]
        split = [cells for cells in top if len(cells) > 1]
        return sum(any(map(names_photo, cells.values())) for cells in split), len(split)

    return [Table(tables.split(text, max(",\t;|，；", key=revealed)), is_text=True)]


def _read_table(table: Table, names_photo: Callable[[str], bool], sheet: ColumnSheet, named: bool) -> bool:
    """Add a table's rows to the sheet. False if it names no photo."""
    top = list(islice(table.rows, _TOP))
    sound = [(number, cells) for number, cells in top if cells]
    hits = Counter(at for _number, cells in sound for at, cell in cells.items() if names_photo(_value(cell)))
    likeness = Counter(
        at for _number, cells in sound for at, cell in cells.items() if keyword_sheets.names_photo(cell)
    )
    if not (candidates := hits or likeness):
        return False
    # Row numbers can pass for photos that go by their stems, so a column of file names comes first.
    key = max(candidates, key=lambda at: (likeness[at] > 0, hits[at], -at))
    first, headings = _headings(sound, key, names_photo)
    own = {at: name for at, name in headings.items() if name and at != key}
    if tuple(headings.values())[:2] == EXPORT_HEADINGS and hits[1]:
        key, own = 1, {at: name for at, name in own.items() if at > 1}
    _add_names(sheet, list(own.values()))
    for number, cells in chain(top, table.rows):
        if number <= first or cells == headings:
            continue
        place = (f"{table.name}: " if named else "") + _("Row %(number)d") % {"number": number}
        if len(sheet.rows) + len(sheet.problems) >= keyword_sheets.MAX_ROWS:
            raise InputError(
                _("it has more than %(most)d rows. Split it.") % {"most": keyword_sheets.MAX_ROWS}
            )
        # A first column without a heading is the row index that pandas and R write.
        if cells is None or any(
            cell and not headings.get(at) for at, cell in cells.items() if at not in (0, key)
        ):
            sheet.problems.append(
                f"{place}: " + _("its quotes don't match, or it has more cells than there are headings")
            )
        else:
            sheet.rows.append((place, _value(cells.get(key, "")), dict(_cells(cells, own, place, sheet))))
    return True


def _headings(top: Sequence[Row], key: int, names_photo: Callable[[str], bool]) -> tuple[int, Cells]:
    """Return the first of the fullest rows above the photos: a title has fewer cells."""
    above = []
    for number, cells in top:
        cell = _value((cells or {}).get(key, ""))
        if names_photo(cell) or keyword_sheets.names_photo(cell):
            break
        above.append((number, cells or {}))
    headed = max(above, key=lambda row: sum(map(bool, row[1].values())), default=None)
    if headed is None or sum(map(bool, headed[1].values())) < 2:
        raise InputError(_("it needs a row of headings, and a column beside that of the photos."))
    return headed[0], {at: _value(cell) for at, cell in headed[1].items()}


def _add_names(sheet: ColumnSheet, names: list[str]) -> None:
    if doubled := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(_('two columns are headed "%(name)s".') % {"name": doubled[0][:MAX_NAME]})
    sheet.names += [name for name in names if name not in sheet.names]
    if len(sheet.names) > MAX_COLUMNS or any(len(name) > MAX_NAME for name in names):
        message = _("it may have %(most)d columns, with headings of up to %(length)d characters.")
        raise InputError(message % {"most": MAX_COLUMNS, "length": MAX_NAME})


def _cells(
    cells: Cells, names: Mapping[int, str], place: str, sheet: ColumnSheet
) -> Iterator[tuple[str, str]]:
    for at, name in names.items():
        value = _value(cells.get(at, ""))
        if len(value) > MAX_VALUE:
            value = UnreadableCell(_("the text is longer than %(most)d characters") % {"most": MAX_VALUE})
        if isinstance(value, UnreadableCell):
            sheet.problems.append(f"{place}, {name}: {value}")
        else:
            yield name, _with_iso_date(value)


def _with_iso_date(value: str) -> str:
    """Return a date that Excel has written to a CSV file as its XLSX cell is read, so that dates sort."""
    if not (found := _EXCEL_DATE.fullmatch(value)):
        return value
    try:
        moment = datetime(*(int(part or 0) for part in found.groups()))  # type: ignore[arg-type]
    except ValueError:
        return value
    return moment.isoformat(" ") if found[4] else moment.date().isoformat()


def _value(cell: str) -> str:
    """Return a cell's text, without the apostrophe that `as_csv` puts before a formula."""
    cell = keyword_sheets.cell_value(cell)
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_csv(names: Sequence[str], rows: Iterable[tuple[str, str, Mapping[str, str]]]) -> bytes:
    """Return a sheet of each photo's file name, path and columns, in which no cell is a formula."""
    table = ([file, path, *(cells.get(name, "") for name in names)] for file, path, cells in rows)
    return "".join(f"{csv_row(row)}\n" for row in chain([[*EXPORT_HEADINGS, *names]], table)).encode(
        "utf-8-sig"
    )


def csv_row(cells: Iterable[str]) -> str:
    """Return a row up to its line feed, with no cell that a spreadsheet would take for a formula."""
    text = io.StringIO()
    csv.writer(text).writerow(
        f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in cells
    )
    return text.getvalue().removesuffix("\n")
