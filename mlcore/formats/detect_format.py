"""Detecting a label file's format from its content, and parsing it with that format's reader."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from pathlib import PurePath
from typing import Any

from mlcore.fields import found
from mlcore.formats import (
    coco,
    ctw1500,
    cvat,
    huggingface,
    icdar,
    json_stream,
    keyword_sheets,
    label_studio,
    label_studio_min,
    labelme,
    lsvt,
    mmocr,
    paddleocr,
    parsing,
    rects,
    xml_stream,
)
from mlcore.formats.disk_collections import ValueStore
from mlcore.formats.file_labels import OWN_FIELDS, FileLabels, ReadOptions
from mlcore.formats.folder_stats import FolderStats
from mlcore.formats.text_file import NumberedLine, TextFile, display_name
from mlcore.io.sources import Source
from mlcore.messages import InputError
from mlcore.messages import gettext as _

MANIFEST_FORMAT = "streetscribe-lsvt"
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".json", ".jsonl", ".txt", ".xml", paddleocr.CACHE_SUFFIX, *SHEET_SUFFIXES)


class KeyKind(Enum):
    """How a format names its photos."""

    CHOSEN = auto()
    """Names that a person wrote to fit the photos. They are used as they are."""
    STEMS = auto()
    PATHS = auto()
    """Paths of the photos on the machine that wrote the file."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    keys: KeyKind
    named_for_split: bool = False
    """Whether it has a file for each split, such as instances_val.json."""
    in_click_order: bool = False
    """Whether a polygon's points are in the order of somebody's clicks, and so may start at any corner."""


@dataclass(frozen=True, slots=True)
class ParsedFile:
    format: Format
    labels: FileLabels
    encoding: str = ""
    """The encoding's display name. Empty for a workbook, and for a file that is all ASCII."""


MANIFEST = Format(MANIFEST_FORMAT, KeyKind.CHOSEN)
_SHEET = Format("CSV/XLSX", KeyKind.CHOSEN)
_MMOCR = Format("MMOCR", KeyKind.PATHS, named_for_split=True)
_HUGGING_FACE = Format("Hugging Face", KeyKind.PATHS)
_PADDLEOCR = Format("PaddleOCR", KeyKind.PATHS, named_for_split=True, in_click_order=True)
_DOCUMENTS: tuple[tuple[Format, Callable[[Any], bool], Callable[[Any, FileLabels], None]], ...] = (
    (Format("X-AnyLabeling", KeyKind.PATHS, in_click_order=True), labelme.fits_x_anylabeling, labelme.read),
    (Format("LabelMe", KeyKind.PATHS, in_click_order=True), labelme.fits, labelme.read),
    (_MMOCR, mmocr.fits, mmocr.read),
    (Format("COCO", KeyKind.PATHS, named_for_split=True, in_click_order=True), coco.fits, coco.read),
    (Format("COCO-Text", KeyKind.PATHS), coco.fits_coco_text, coco.read_coco_text),
    (Format("ReCTS", KeyKind.STEMS), rects.fits, rects.read),
    (Format("LSVT", KeyKind.CHOSEN), lsvt.fits, lsvt.read),
)
_JSON_ROWS: tuple[tuple[Format, set[str], Callable[[dict[str, Any], FileLabels], None] | None], ...] = (
    (_MMOCR, {"file_name", "annotations"}, mmocr.read_row),
    (_HUGGING_FACE, {"file_name", "lines"}, huggingface.read_row),
    (_HUGGING_FACE, {"file_name", "keywords"}, huggingface.read_row),
    (_MMOCR, {"filename", "text"}, None),
)
_SAMPLE = 200
"""Number of leading lines from which a text file's format is detected."""
_NOTES = re.compile(r"readme.*|source|licen[cs]e|sha256sums", re.IGNORECASE)


def parse_file(
    source: Source, options: ReadOptions, store: ValueStore, folder_stats: FolderStats
) -> ParsedFile | None:
    """Parse a label file, or return None if it is none. An InputError names the file and the cause.

    Raises `NeedsFolderStats` for a file that is ambiguous until its whole folder is counted.
    """
    labels = FileLabels(source.name.as_posix(), options, store, folder_stats)
    try:
        if source.name.suffix.lower() == ".xlsx":
            keyword_sheets.read(keyword_sheets.workbook_rows(source.read(parsing.MAX_BYTES)), labels)
            return ParsedFile(_SHEET, labels)
        with source.opened(parsing.MAX_BYTES) as file:
            text = TextFile(file, options.encoding, any_text=options.as_is)
            format = _parse_text(text, source.name, labels)
        labels.guesses.gbk, labels.guesses.utf8_or_gbk = text.guessed_gbk, text.could_be_gbk
        encoding = "" if text.is_ascii else display_name(text.encoding)
        return None if format is None else ParsedFile(format, labels, encoding)
    except InputError as error:
        error.args = (f"{labels.name}: {error}",)  # It keeps its class, which `guesses` goes by.
        raise
    except parsing.MALFORMED as error:
        raise InputError(f"{labels.name}: {parsing.describe_error(error)}") from None


def _parse_text(text: TextFile, file: PurePath, labels: FileLabels) -> Format | None:
    suffix = file.suffix.lower()
    if suffix in SHEET_SUFFIXES:
        keyword_sheets.read([keyword_sheets.text_rows(_read_all(text))], labels)
        return _SHEET
    if suffix == ".xml":
        return _parse_xml(text, labels)
    if suffix == paddleocr.CACHE_SUFFIX:
        paddleocr.read(text.lines(), labels)
        return _PADDLEOCR
    return _parse_json(text, labels) if suffix == ".json" else _parse_lines(text, file, labels)


def _read_all(text: TextFile) -> str:
    with text.opened() as opened:
        return opened.read().lstrip("\ufeff")


def _parse_xml(text: TextFile, labels: FileLabels) -> Format:
    with text.opened() as opened:
        root, elements = xml_stream.parse(opened, ("meta", "image"))
        if root == cvat.ROOT and cvat.read(elements, labels):
            return Format("CVAT", KeyKind.PATHS, in_click_order=True)
        if root == ctw1500.ROOT and ctw1500.read(elements, labels):
            return Format("CTW1500", KeyKind.PATHS)
    raise _unknown_format_error()


def _parse_json(text: TextFile, labels: FileLabels) -> Format:
    with text.opened() as opened:
        document = json_stream.load(opened)
    if isinstance(document, json_stream.OBJECTS) and document.get("format") == MANIFEST_FORMAT:
        if isinstance(splits := document.get("splits"), json_stream.OBJECTS):
            labels.splits |= splits
        _read_fields(document, labels)
        return MANIFEST
    if label_studio.fits(document):
        label_studio.read(document, labels)
        return Format("Label Studio", KeyKind.PATHS, in_click_order=True)
    if label_studio_min.fits(document):
        label_studio_min.read(document, labels)
        return Format("Label Studio JSON-MIN", KeyKind.PATHS, in_click_order=True)
    for format, fits, reader in _DOCUMENTS:
        if isinstance(document, json_stream.OBJECTS) and fits(document):
            reader(document, labels)
            return format
    raise _unknown_format_error()


def _parse_json_lines(text: TextFile, head: list[NumberedLine], labels: FileLabels) -> Format | None:
    fields: set[str] = set()
    for _number, line in head:
        with suppress(InputError, *parsing.MALFORMED):
            fields |= json_stream.loads(line).keys()
    for format, needed, read_row in _JSON_ROWS:
        if needed <= fields:
            for number, line in text.lines() if read_row else ():
                with labels.row(number):
                    read_row(json_stream.loads(line), labels)  # type: ignore[misc]
            return format
    return None


def _parse_lines(text: TextFile, file: PurePath, labels: FileLabels) -> Format | None:
    with closing(text.lines()) as lines:
        head = list(islice(lines, _SAMPLE))
    if _NOTES.fullmatch(file.stem) and head and not icdar.has_coordinates(head[:1]):
        return None
    if format := _parse_json_lines(text, head, labels):
        return format
    if re.match(r'(\[\s*)?\{\s*"', " ".join(line[:20] for _number, line in head[:3])):
        return _parse_json(text, labels)
    if paddleocr.fits(head):
        paddleocr.read(text.lines(), labels)
        return _PADDLEOCR
    if icdar.fits(head, file):
        return Format(icdar.read(text.lines(), labels), KeyKind.STEMS)
    # Excel saves "Unicode text" as .txt. Without headings, the same rows are the texts of crops.
    top = "\n".join(line for _number, line in head)
    if file.suffix.lower() == ".txt" and keyword_sheets.has_headings(keyword_sheets.text_rows(top)):
        keyword_sheets.read([keyword_sheets.text_rows(_read_all(text))], labels)
        return _SHEET
    if file.suffix.lower() != ".txt" or icdar.has_coordinates(head):
        raise _unknown_format_error()
    return None


def _unknown_format_error() -> InputError:
    return InputError(_("it is in none of the label formats that can be read"))


def _read_fields(manifest: Mapping[str, Any], labels: FileLabels) -> None:
    """Read the fields that a manifest defines, and the photos' values, which no format has to hold."""
    with labels.row(1, "fields"):
        labels.declared = found.read_definitions(manifest.get("fields") or (), bool(manifest.get("signs")))
        for stem, values in (manifest.get("photo_fields") or {}).items():
            labels.describe_photo(stem, {OWN_FIELDS: values})
