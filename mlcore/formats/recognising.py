"""Telling a label file's format from its content, and handing it to that format's reader."""

import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from pathlib import PurePath
from typing import Any

from mlcore.formats import (
    coco,
    ctw1500,
    cvat,
    huggingface,
    icdar,
    json_stream,
    label_studio,
    label_studio_min,
    labelme,
    lsvt,
    mmocr,
    paddleocr,
    rects,
    rows,
    sheets,
    xml_stream,
)
from mlcore.formats.file_labels import FileLabels, ReadOptions
from mlcore.formats.neighbours import Neighbours
from mlcore.formats.on_disk import Spool
from mlcore.formats.text_file import Line, TextFile, shown
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.sources import Source

MANIFEST_FORMAT = "streetscribe-lsvt"
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".json", ".jsonl", ".txt", ".xml", paddleocr.CACHE_SUFFIX, *SHEET_SUFFIXES)


class Keys(Enum):
    """What a format's keys are."""

    CHOSEN = auto()
    """Written by a person to fit the photos, and so taken as they are."""
    STEMS = auto()
    PATHS = auto()
    """Where the photos lay for the tool that wrote the file."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    keys: Keys
    named_for_split: bool = False
    """Whether it has a file for each split, such as instances_val.json."""
    clicked: bool = False
    """Whether a polygon's points are in the order of somebody's clicks, and so may start at any corner."""


@dataclass(frozen=True, slots=True)
class Reading:
    format: Format
    labels: FileLabels
    encoding: str = ""
    """As people know it. Empty for a workbook, and for a file that is all ASCII."""


MANIFEST = Format(MANIFEST_FORMAT, Keys.CHOSEN)
_SHEET = Format("CSV/XLSX", Keys.CHOSEN)
_MMOCR = Format("MMOCR", Keys.PATHS, named_for_split=True)
_HUGGING_FACE = Format("Hugging Face", Keys.PATHS)
_PADDLEOCR = Format("PaddleOCR", Keys.PATHS, named_for_split=True, clicked=True)
_DOCUMENTS: tuple[tuple[Format, Callable[[Any], bool], Callable[[Any, FileLabels], None]], ...] = (
    (Format("X-AnyLabeling", Keys.PATHS, clicked=True), labelme.fits_x_anylabeling, labelme.read),
    (Format("LabelMe", Keys.PATHS, clicked=True), labelme.fits, labelme.read),
    (_MMOCR, mmocr.fits, mmocr.read),
    (Format("COCO", Keys.PATHS, named_for_split=True, clicked=True), coco.fits, coco.read),
    (Format("COCO-Text", Keys.PATHS), coco.fits_coco_text, coco.read_coco_text),
    (Format("ReCTS", Keys.STEMS), rects.fits, rects.read),
    (Format("LSVT", Keys.CHOSEN), lsvt.fits, lsvt.read),
)
_JSON_ROWS: tuple[tuple[Format, set[str], Callable[[dict[str, Any], FileLabels], None] | None], ...] = (
    (_MMOCR, {"file_name", "annotations"}, mmocr.read_row),
    (_HUGGING_FACE, {"file_name", "lines"}, huggingface.read_row),
    (_HUGGING_FACE, {"file_name", "keywords"}, huggingface.read_row),
    (_MMOCR, {"filename", "text"}, None),
)
_SAMPLE = 200
"""The first lines of a text file, by which its format is told."""
_NOTES = re.compile(r"readme.*|source|licen[cs]e|sha256sums", re.IGNORECASE)


def read(source: Source, options: ReadOptions, spool: Spool, neighbours: Neighbours) -> Reading | None:
    """None for a file that is plainly no label file. An InputError names the file and the cause.

    Raises `Undecided` for a file that needs its neighbours, until they are complete.
    """
    labels = FileLabels(source.name.as_posix(), options, spool, neighbours)
    try:
        if source.name.suffix.lower() == ".xlsx":
            sheets.read(sheets.workbook_rows(source.read(rows.MAX_BYTES)), labels)
            return Reading(_SHEET, labels)
        with source.opened(rows.MAX_BYTES) as file:
            text = TextFile(file, options.encoding, any_text=options.as_is)
            format = _read(text, source.name, labels)
        encoding = "" if text.is_ascii else shown(text.encoding)
        return None if format is None else Reading(format, labels, encoding)
    except (InputError, *rows.MALFORMED) as error:
        raise InputError(f"{labels.name}: {rows.cause_of(error)}") from None


def _read(text: TextFile, file: PurePath, labels: FileLabels) -> Format | None:
    suffix = file.suffix.lower()
    if suffix in SHEET_SUFFIXES:
        sheets.read([sheets.text_rows(_whole(text))], labels)
        return _SHEET
    if suffix == ".xml":
        return _xml(text, labels)
    if suffix == paddleocr.CACHE_SUFFIX:
        paddleocr.read(text.lines(), labels)
        return _PADDLEOCR
    return _document(text, labels) if suffix == ".json" else _rows(text, file, labels)


def _whole(text: TextFile) -> str:
    with text.opened() as opened:
        return opened.read().lstrip("\ufeff")


def _xml(text: TextFile, labels: FileLabels) -> Format:
    with text.opened() as opened:
        root, elements = xml_stream.parse(opened, ("meta", "image"))
        if root == cvat.ROOT and cvat.read(elements, labels):
            return Format("CVAT", Keys.PATHS, clicked=True)
        if root == ctw1500.ROOT and ctw1500.read(elements, labels):
            return Format("CTW1500", Keys.PATHS)
    raise _unknown()


def _document(text: TextFile, labels: FileLabels) -> Format:
    with text.opened() as opened:
        document = json_stream.load(opened)
    if isinstance(document, json_stream.OBJECTS) and document.get("format") == MANIFEST_FORMAT:
        if isinstance(splits := document.get("splits"), json_stream.OBJECTS):
            labels.splits |= splits
        return MANIFEST
    if label_studio.fits(document):
        label_studio.read(document, labels)
        return Format("Label Studio", Keys.PATHS, clicked=True)
    if label_studio_min.fits(document):
        label_studio_min.read(document, labels)
        return Format("Label Studio JSON-MIN", Keys.PATHS, clicked=True)
    for format, fits, reader in _DOCUMENTS:
        if isinstance(document, json_stream.OBJECTS) and fits(document):
            reader(document, labels)
            return format
    raise _unknown()


def _json_rows(text: TextFile, head: list[Line], labels: FileLabels) -> Format | None:
    fields: set[str] = set()
    for _number, line in head:
        with suppress(InputError, *rows.MALFORMED):
            fields |= json_stream.loaded(line).keys()
    for format, needed, read_row in _JSON_ROWS:
        if needed <= fields:
            for number, line in text.lines() if read_row else ():
                with labels.row(number):
                    read_row(json_stream.loaded(line), labels)  # type: ignore[misc]
            return format
    return None


def _rows(text: TextFile, file: PurePath, labels: FileLabels) -> Format | None:
    with closing(text.lines()) as lines:
        head = list(islice(lines, _SAMPLE))
    if _NOTES.fullmatch(file.stem) and head and not icdar.has_coordinates(head[:1]):
        return None
    if format := _json_rows(text, head, labels):
        return format
    if re.match(r'(\[\s*)?\{\s*"', " ".join(line[:20] for _number, line in head[:3])):
        return _document(text, labels)
    if paddleocr.fits(head):
        paddleocr.read(text.lines(), labels)
        return _PADDLEOCR
    if icdar.fits(head, file):
        return Format(icdar.read(text.lines(), labels), Keys.STEMS)
    # Excel saves "Unicode text" as .txt. Without headings, the same rows are the texts of crops.
    top = "\n".join(line for _number, line in head)
    if file.suffix.lower() == ".txt" and sheets.has_headings(sheets.text_rows(top)):
        sheets.read([sheets.text_rows(_whole(text))], labels)
        return _SHEET
    if file.suffix.lower() != ".txt" or icdar.has_coordinates(head):
        raise _unknown()
    return None


def _unknown() -> InputError:
    return InputError(_("it is in none of the label formats that can be read"))
