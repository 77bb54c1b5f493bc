"""Telling a label file's format from its content, and handing it to that format's reader."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePath
from typing import Any

from mlcore.formats import (
    coco,
    cvat,
    huggingface,
    icdar,
    label_studio,
    labelme,
    lsvt,
    mmocr,
    paddleocr,
    rects,
    rows,
    sheets,
)
from mlcore.formats.rows import Labels
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.sources import decoded

MANIFEST_FORMAT = "streetscribe-lsvt"
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".json", ".jsonl", ".txt", ".xml", *SHEET_SUFFIXES)


class Keys(Enum):
    """What a format's keys are."""

    CHOSEN = auto()
    """Written by a person to fit the photos, and so taken as they are."""
    STEMS = auto()
    PATHS = auto()
    """Where the photos lay for the tool that wrote the file."""


@dataclass(frozen=True, slots=True)
class Reading:
    format: str
    keys: Keys
    labels: Labels
    named_for_split: bool = False
    """Whether the format has a file for each split, such as instances_val.json."""


_DOCUMENTS: tuple[tuple[str, Callable[[Any], bool], Callable[[Any, str], Labels], Keys], ...] = (
    ("X-AnyLabeling", labelme.fits_x_anylabeling, labelme.read, Keys.PATHS),
    ("LabelMe", labelme.fits, labelme.read, Keys.PATHS),
    ("MMOCR", mmocr.fits, mmocr.read, Keys.PATHS),
    ("COCO", coco.fits, coco.read, Keys.PATHS),
    ("COCO-Text", coco.fits_coco_text, coco.read_coco_text, Keys.PATHS),
    ("ReCTS", rects.fits, rects.read, Keys.STEMS),
    ("LSVT", lsvt.fits, lsvt.read, Keys.CHOSEN),
)
_JSON_ROWS: tuple[tuple[str, set[str], Callable[[dict[str, Any], Labels, str], None] | None], ...] = (
    ("MMOCR", {"file_name", "annotations"}, mmocr.read_row),
    ("Hugging Face", {"file_name", "lines"}, huggingface.read_row),
    ("Hugging Face", {"file_name", "keywords"}, huggingface.read_row),
    ("MMOCR", {"filename", "text"}, None),
)
_SAMPLE = 20
_NOTES = re.compile(r"readme.*|source|licen[cs]e|sha256sums", re.IGNORECASE)


def read(data: bytes, name: PurePath) -> Reading | None:
    """None for a file that is plainly no label file. An InputError names the file and the cause."""
    place = name.as_posix()
    try:
        return _read(data, name.suffix.lower(), place)
    except json.JSONDecodeError as error:
        raise InputError(
            _("%(file)s is not valid JSON: line %(line)d, column %(column)d.")
            % {"file": place, "line": error.lineno, "column": error.colno}
        ) from None
    except (InputError, *rows.MALFORMED) as error:
        raise InputError(f"{place}: {rows.cause_of(error)}") from None


def _read(data: bytes, suffix: str, name: str) -> Reading | None:
    if suffix == ".xlsx":
        return _sheet(sheets.workbook_rows(data), name)
    text = decoded(data)
    if suffix in SHEET_SUFFIXES:
        return _sheet([sheets.text_rows(text)], name)
    if suffix == ".xml":
        if not cvat.fits(root := cvat.parse(text)):
            raise _unknown()
        return Reading("CVAT", Keys.PATHS, cvat.read(root, name))
    if suffix == ".json":
        return _document(rows.loaded(text), name)
    return _text(text, name)


def _document(document: Any, name: str) -> Reading:
    if label_studio.fits(document):
        return Reading("Label Studio", Keys.PATHS, label_studio.read(document, name))
    if isinstance(document, dict):
        if document.get("format") == MANIFEST_FORMAT:
            splits = document.get("splits")
            return Reading(
                MANIFEST_FORMAT, Keys.CHOSEN, Labels(splits=splits if isinstance(splits, dict) else {})
            )
        for format, fits, reader, keys in _DOCUMENTS:
            if fits(document):
                return Reading(format, keys, reader(document, name), format in ("MMOCR", "COCO"))
    raise _unknown()


def _json_rows(lines: list[tuple[int, str]], name: str) -> Reading | None:
    fields: set[str] = set()
    for _number, line in lines[:_SAMPLE]:
        with suppress(InputError, *rows.MALFORMED):
            fields |= rows.loaded(line).keys()
    for format, needed, read_row in _JSON_ROWS:
        if needed <= fields:
            labels = Labels()
            for number, line in lines:
                if read_row:
                    with labels.row(name, number):
                        read_row(rows.loaded(line), labels, name)
            return Reading(format, Keys.PATHS, labels, format == "MMOCR")
    return None


def _text(text: str, name: str) -> Reading | None:
    lines, file = rows.numbered(text), PurePath(name)
    if _NOTES.fullmatch(file.stem) and lines and not icdar.has_coordinates(lines[:1]):
        return None
    if reading := _json_rows(lines, name):
        return reading
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return _document(rows.loaded(text), name)
    if paddleocr.fits(lines):
        return Reading("PaddleOCR", Keys.PATHS, paddleocr.read(lines, name), named_for_split=True)
    if dialect := icdar.dialect(lines, icdar.is_named_as_one(file)):
        return Reading(dialect, Keys.STEMS, icdar.read(lines, name, dialect))
    # Excel saves "Unicode text" as .txt. Without headings, the same rows are the texts of crops.
    if file.suffix.lower() == ".txt" and sheets.has_headings(table := sheets.text_rows(text)):
        return _sheet([table], name)
    if file.suffix.lower() != ".txt" or icdar.has_coordinates(lines):
        raise _unknown()
    return None


def _sheet(tables: list[list[sheets.Row]], name: str) -> Reading:
    return Reading("CSV/XLSX", Keys.CHOSEN, sheets.read(tables, name))


def _unknown() -> InputError:
    return InputError(_("it is in none of the label formats that can be read"))
