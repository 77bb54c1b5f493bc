"""Reading an XLSX workbook's cells as they are displayed, in time and memory proportional to its size.

openpyxl pads each row up to its last formatted column, and can't tell an empty cell from a formula that was
never calculated. So the XML is streamed here.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from xml.parsers import expat

from mlcore.formats import parsing, xlsx_number_formats
from mlcore.formats.tables import Cells, Row, Table, UnreadableCell
from mlcore.io.sources import unreadable_error
from mlcore.messages import InputError
from mlcore.messages import gettext as _

MAX_RATIO = 100
"""Beyond `FREE_BYTES`, what is unpacked may be this many times the file's size. Real ones stay under 30."""
FREE_BYTES = 2**24
MAX_SHARED_STRINGS = 5_000_000

_COLUMNS = 16384
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")

Attributes = dict[str, str]


def tables(data: bytes, *, as_values: bool = False) -> list[Table]:
    """Return a table for each visible sheet, with its cells as a spreadsheet shows them.

    With `as_values`, dates are in ISO form however they are shown, and numbers keep all their decimals.
    """
    with _as_input_errors():
        return _Workbook(data, as_values).tables()


@contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except (
        *(zipfile.BadZipFile, zlib.error, expat.ExpatError, OSError, EOFError, RuntimeError, LookupError),
        *parsing.MALFORMED,
    ) as error:
        raise unreadable_error(error) from None


class _Workbook:
    def __init__(self, data: bytes, as_values: bool) -> None:
        self._as_values = as_values
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._allowance = min(max(FREE_BYTES, MAX_RATIO * len(data)), parsing.MAX_BYTES)
        self._strings: list[str] = []
        self._formats: list[str | None] = []
        self._from_1904 = self._is_uncalculated = False

    def tables(self) -> list[Table]:
        main = dict(self._relations("").values())["officeDocument"]
        relations, sheets = self._relations(main), []
        for tag, attributes in self._elements(main, "sheet", "workbookPr", "calcPr"):
            self._from_1904 |= attributes.get("date1904") in ("1", "true")
            self._is_uncalculated |= attributes.get("fullCalcOnLoad") in ("1", "true")
            if tag == "sheet" and attributes.get("state", "visible") == "visible":
                kind, part = relations[{_local(name): value for name, value in attributes.items()}["id"]]
                if kind == "worksheet":
                    sheets.append(Table(self._rows(part), attributes.get("name", "")))
        parts = dict(relations.values())
        if "styles" in parts:
            self._read_formats(parts["styles"])
        if parts.get("sharedStrings") in self._parts:
            self._read_strings(parts["sharedStrings"])
        return sheets

    def _spend(self, size: int) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise _too_large()

    def _parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> Iterator[None]:
        """Parse an XML part with the handlers, yielding after each block."""
        part = self._parts[name]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("not packed with Deflate")
        self._spend(part.file_size)
        parser = expat.ParserCreate()
        parser.buffer_text, parser.StartDoctypeDeclHandler = True, _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
        with self._zip.open(part) as file:
            while piece := file.read(2**20):
                parser.Parse(piece)
                yield
        parser.Parse(b"", True)
        yield

    def _elements(self, part: str, *tags: str) -> Iterator[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []
        for _pause in self._parse(part, lambda tag, attributes: found.append((_local(tag), attributes))):
            yield from (element for element in found if element[0] in tags)
            found.clear()

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by id."""
        folder, name = posixpath.split(part)
        listed = self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            each["Id"]: (
                each["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, each["Target"])).lstrip("/").lower(),
            )
            for _tag, each in listed
        }

    def _read_formats(self, part: str) -> None:
        built_in = xlsx_number_formats.BUILT_IN_VALUES if self._as_values else xlsx_number_formats.BUILT_IN
        codes, within = dict(built_in), ""
        lists = ("numFmts", "cellStyleXfs", "cellXfs", "dxfs")
        for tag, attributes in self._elements(part, "numFmt", "xf", *lists):
            if tag in lists:
                within = tag
            elif (within, tag) == ("numFmts", "numFmt"):
                codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
            elif (within, tag) == ("cellXfs", "xf"):
                self._formats.append(codes.get(int(attributes.get("numFmtId", 0))))

    def _read_strings(self, part: str) -> None:
        text = _Text()

        def end(tag: str) -> None:
            text.end(tag := _local(tag))
            if tag == "si":
                self._strings.append(text.take())

        for _pause in self._parse(part, lambda tag, _attributes: text.start(_local(tag)), end, text.add):
            if len(self._strings) > MAX_SHARED_STRINGS:
                raise _too_large()

    def _rows(self, part: str) -> Iterator[Row]:
        sheet = _Sheet(self._shown)
        with _as_input_errors():
            for _pause in self._parse(part, sheet.start, sheet.end, sheet.text.add):
                yield from sheet.finished
                sheet.finished.clear()

    def _shown(self, cell: Attributes, value: str, is_formula: bool) -> str:
        kind, style = cell.get("t", "n"), int(cell.get("s", 0))
        code = self._formats[style] if 0 <= style < len(self._formats) else "General"
        # Programs that write formulas without calculating them leave no value, or a zero.
        if is_formula and kind == "n" and (not value or (value == "0" and self._is_uncalculated)):
            return UnreadableCell(
                _("a formula has no saved value. Open the workbook in a spreadsheet, and save it.")
            )
        if not value:
            return ""
        if kind == "e":
            return error_value(value)
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        if kind in ("n", "d"):
            return self._shown_number(value, kind, code)
        text = self._strings[int(value)] if kind == "s" else value
        if code and "@" in code:
            self._spend(len(text) * code.count("@"))
            text = xlsx_number_formats.format_text(text, code)
        self._spend(len(text))  # One shared string can fill any number of cells.
        return text

    def _shown_number(self, value: str, kind: str, code: str | None) -> str:
        try:
            number = _serial(value) if kind == "d" else float(value)
        except ValueError:
            code = None
        from_1904 = self._from_1904 and kind == "n"
        show = xlsx_number_formats.format_value if self._as_values else xlsx_number_formats.format_number
        if code is None or (text := show(number, code, from_1904=from_1904)) is None:
            return UnreadableCell(
                _("what a number or date shows can't be told. Format its cell as text, and type it again.")
            )
        return text


class _Text:
    """Gathers the text of a cell or a shared string, without the phonetic guides."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._is_wanted = self._is_phonetic = False

    def start(self, tag: str) -> None:
        self._is_phonetic |= tag == "rPh"
        self._is_wanted = tag in ("t", "v") and not self._is_phonetic

    def end(self, tag: str) -> None:
        self._is_phonetic &= tag != "rPh"
        self._is_wanted = False

    def add(self, piece: str) -> None:
        if self._is_wanted:
            self._pieces.append(piece)

    def take(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


class _Sheet:
    """Turns a worksheet's XML events into rows."""

    def __init__(self, shown: Callable[[Attributes, str, bool], str]) -> None:
        self.finished: list[Row] = []
        self.text = _Text()
        self._shown = shown
        self._number = self._column = 0
        self._cells: Cells = {}
        self._cell: Attributes = {}
        self._is_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if (tag := _local(tag)) == "c":
            self._cell, self._is_formula = attributes, False
            place = attributes.get("r")
            self._column = _column(place.rstrip("0123456789")) if place else self._column + 1
        elif tag == "row":
            self._number, self._column = int(float(attributes.get("r", self._number + 1))), -1
        elif tag == "f":
            self._is_formula = True
        else:
            self.text.start(tag)

    def end(self, tag: str) -> None:
        if (tag := _local(tag)) == "c":
            if (value := self.text.take()) or self._is_formula:
                self._keep(self._shown(self._cell, value, self._is_formula))
        elif tag != "row":
            self.text.end(tag)
        elif self._cells:
            self.finished.append((self._number, self._cells))
            self._cells = {}

    def _keep(self, cell: str) -> None:
        if not 0 <= self._column < _COLUMNS:
            raise ValueError("no such column")
        if bare := cell.strip():
            self._cells[self._column] = cell if isinstance(cell, UnreadableCell) else bare


def error_value(text: str) -> UnreadableCell:
    return UnreadableCell(_("a cell holds the error value %(value)s") % {"value": text[:20]})


def column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


@lru_cache(maxsize=_COLUMNS)
def _column(letters: str) -> int:
    return (
        sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters.upper()[:-5:-1])) - 1
    )


def _serial(moment: str) -> float:
    """The days since the start of the calendar, for a date that is stored in ISO 8601."""
    since = datetime.fromisoformat(moment).replace(tzinfo=None) - datetime(1899, 12, 30)
    return since.total_seconds() / 86400


def _local(name: str) -> str:
    return name.rpartition(":")[2] if ":" in name else name


def _refuse_doctype(*_declaration: object) -> None:
    raise ValueError("it has a DOCTYPE")


def _too_large() -> InputError:
    return InputError(
        _("unpacked, it is over %(limit)d MB or %(ratio)d times its own size. Save its keywords as CSV.")
        % {"limit": parsing.MAX_BYTES // 2**20, "ratio": MAX_RATIO}
    )
