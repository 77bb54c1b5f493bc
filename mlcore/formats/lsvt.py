"""LSVT JSON: an object from image stems to lists of lines (full labels) or of keywords (weak labels)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import IO, Any

import orjson

from mlcore.formats import parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import OWN_FIELDS, FileLabels, LeftOut
from mlcore.formats.json_stream import LISTS
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Keyword, Region

FULL_FILE = "labels.json"
WEAK_FILE = "keywords.json"
MATCHES_FILE = "matches.json"

_OF_LINE = frozenset({"points", "transcription", "score", "sign", *parsing.FLAG_FIELDS})
_OF_KEYWORD = frozenset({"transcription", "mask", "boxes"})


def fits(document: Mapping[str, Any]) -> bool:
    entries = chain.from_iterable(value for value in document.values() if isinstance(value, LISTS))
    known = (isinstance(one, dict) and ("points" in one or "transcription" in one) for one in entries)
    return any(known) or all(value == [] for value in document.values())


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    """Read full and weak labels into `labels`. An image's label is full if its entries have points."""
    blank = []
    for key, entries in document.items():
        if not isinstance(entries, LISTS):
            labels.problem(f"{labels.name}: {key}: " + _("expected a list of lines"))
        elif not entries:
            blank.append(key)
        elif any(isinstance(entry, dict) and "points" in entry for entry in entries):
            if lines := labels.convert_each(entries, partial(region, labels), key):
                labels.put(key, lines)
        elif keywords := labels.convert_each(entries, partial(keyword, labels), key):
            labels.put_keywords(key, keywords)
    # An empty list means "no text" in both kinds of file. Other entries, or the file's name, tell the kind.
    file_name = labels.name.rpartition("/")[2].lower()
    has_lines = labels.full or labels.unfinished
    weak = not has_lines and (bool(labels.weak) or "keyword" in file_name or "weak" in file_name)
    (labels.weak if weak else labels.full).update({key: [] for key in blank})


def region(labels: FileLabels, item: dict[str, Any]) -> Region | None:
    if parsing.BY_MODEL.items() <= item.items():
        return None
    points, written = parsing.polygon(item.get("points")), item.get("transcription")
    if "difficult" in item:
        line = labels.line(points, written, item)
    else:
        line = parsing.region(
            points, labels.text(written), parsing.first_value(item, parsing.ILLEGIBLE_FIELDS)
        )
    line = labels.described(line, item, _OF_LINE, item.get("sign"))
    if (score := item.get("score")) is None:
        return line
    if not labels.options.as_is:
        labels.leave_out(LeftOut.SCORE)
    return replace(line, score=float(score)) if isinstance(score, int | float) else line


def keyword(labels: FileLabels, item: dict[str, Any]) -> Keyword:
    labels.leave_out_fields(item, _OF_KEYWORD)
    if not (text := labels.text(item.get("transcription"))).strip():
        raise InputError(_('it has neither "points" nor a "transcription"'))
    if not isinstance(boxes := item.get("boxes"), list | None):
        raise InputError(_('"boxes" must be a list of polygons'))
    mask = parsing.polygon(item["mask"]) if item.get("mask") else None
    return Keyword(text, mask, None if boxes is None else tuple(map(parsing.polygon, boxes)))


def entry(label: Region | Keyword) -> dict[str, Any]:
    if isinstance(label, Keyword):
        extras = {"mask": label.mask, "boxes": label.boxes}
        return {"transcription": label.text} | {
            key: value for key, value in extras.items() if value is not None
        }
    line = {
        "points": label.points,
        "transcription": parsing.marked_text(label),
        "illegibility": label.illegible,
    } | description(label)
    return line if label.score is None else line | {"score": round(float(label.score), 4)}


def description(line: Region) -> dict[str, Any]:
    """Return the entries in which a JSON format holds a line's fields and sign."""
    return {name: value for name, value in ((OWN_FIELDS, line.fields), ("sign", line.sign)) if value}


def match_entry(match: Region) -> dict[str, Any]:
    return entry(match) | parsing.BY_MODEL


@contextmanager
def writer(
    file: IO[bytes], convert: Callable[[Any], dict[str, Any]] = entry
) -> Iterator[Callable[[str, Iterable[Region | Keyword]], None]]:
    """Yield a function that appends one image's labels to the file, so that none are kept in memory."""
    separators = chain([b"\n"], repeat(b",\n"))

    def add(key: str, labels: Iterable[Region | Keyword]) -> None:
        file.write(next(separators) + orjson.dumps(key) + b": " + orjson.dumps(list(map(convert, labels))))

    file.write(b"{")
    yield add
    file.write(b"\n}\n")


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    full, weak, matches = output.temporary_file(), output.temporary_file(), output.temporary_file()
    matched = False
    with writer(full) as add_full, writer(weak) as add_weak, writer(matches, match_entry) as add_matches:
        for item in items:
            output.photo(f"images/{item.name}", item)
            if item.lines is not None:
                add_full(item.name.stem, item.lines)
            if item.keywords is not None:
                add_weak(item.name.stem, item.keywords)
            if item.matches:
                add_matches(item.name.stem, item.matches)
                matched = True
    output.put_file(FULL_FILE, full)
    output.put_file(WEAK_FILE, weak)
    if matched:
        output.put_file(MATCHES_FILE, matches)
