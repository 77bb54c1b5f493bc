"""A Hugging Face image folder: a folder of photos for each split, with a metadata.jsonl."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import orjson

from mlcore.formats import lsvt, parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.json_stream import loads

_KNOWN = frozenset({"file_name", "width", "height", "lines", "keywords", "matches"})


def read_row(image: dict[str, Any], labels: FileLabels) -> None:
    key = parsing.text_of(image["file_name"])
    lines, keywords = (
        loads(value) if isinstance(value, str) else value
        for value in (image.get("lines"), image.get("keywords"))
    )
    if lines is not None:
        labels.add(key, lines, partial(lsvt.region, labels))
    if keywords is not None:
        found = labels.convert_each(keywords, partial(lsvt.keyword, labels), key)
        if found or not keywords:
            labels.put_keywords(key, found)
    labels.leave_out_fields(image, _KNOWN)
    labels.note_size(key, image.get("width"), image.get("height"))


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    for item in items:
        output.photo(f"{item.split}/{item.name}", item)
        columns = {
            "lines": None if item.lines is None else list(map(lsvt.entry, item.lines)),
            "keywords": None if item.keywords is None else list(map(lsvt.entry, item.keywords)),
            "matches": list(map(lsvt.match_entry, item.matches)),
        }
        # `datasets` infers each split's types from its values, and refuses splits whose types differ, as
        # those of an empty and a filled list do. JSON in a string has one type.
        row = {"file_name": item.name.name, "width": item.width, "height": item.height} | {
            column: orjson.dumps(value).decode() for column, value in columns.items()
        }
        output.line(f"{item.split}/metadata.jsonl", orjson.dumps(row).decode())
