"""LSVT JSON: an object from image stems to lists of lines (full labels) or of keywords (weak labels)."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import IO, Any, TypeVar

import orjson

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Keyword, Points, Region, as_points
from mlcore.sources import decoded

ILLEGIBLE = "###"
MAX_BYTES = 2**30

Entry = TypeVar("Entry", Region, Keyword)


@dataclass(slots=True)
class Labels:
    """What a file holds, by image, and what was wrong in the entries that were left out."""

    full: dict[str, list[Region]] = field(default_factory=dict)
    weak: dict[str, list[Keyword]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def parse(data: bytes, name: str) -> dict[str, Any]:
    """The object in a JSON file, saved as UTF-8, UTF-16 or GBK."""
    try:
        document = json.loads(decoded(data), strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            _("%(file)s is not valid JSON: line %(line)d, column %(column)d.")
            % {"file": name, "line": error.lineno, "column": error.colno}
        ) from None
    except (InputError, RecursionError, ValueError) as error:
        raise InputError(f"{name}: {error}") from None
    if not isinstance(document, dict):
        raise _not_lsvt(name)
    return document


def read(document: dict[str, Any], name: str) -> Labels:
    """Full and weak labels, told apart by whether an image's entries have points."""
    if document and not any(isinstance(entries, list) for entries in document.values()):
        raise _not_lsvt(name)
    labels = Labels()
    blank = []
    for key, entries in document.items():
        if not isinstance(entries, list):
            labels.problems.append(f"{name}: {key}: " + _("expected a list of lines"))
        elif not entries:
            blank.append(key)
        elif any(isinstance(entry, dict) and "points" in entry for entry in entries):
            if lines := list(_each(entries, _region, f"{name}: {key}", labels.problems)):
                labels.full[key] = lines
        elif keywords := list(_each(entries, _keyword, f"{name}: {key}", labels.problems)):
            labels.weak[key] = keywords
    # An empty list says "no text" in either kind of file: its neighbours tell which, or else the name.
    file_name = name.rpartition("/")[2].lower()
    weak = not labels.full and (bool(labels.weak) or "keyword" in file_name or "weak" in file_name)
    (labels.weak if weak else labels.full).update({key: [] for key in blank})
    return labels


def entry(label: Region | Keyword) -> dict[str, Any]:
    if isinstance(label, Keyword):
        extras = {"mask": label.mask, "boxes": label.boxes}
        return {"transcription": label.text} | {
            key: value for key, value in extras.items() if value is not None
        }
    line = {
        "points": label.points,
        "transcription": label.text or (ILLEGIBLE if label.illegible else ""),
        "illegibility": label.illegible,
    }
    return line if label.score is None else line | {"score": round(float(label.score), 4)}


@contextmanager
def writer(file: IO[bytes]) -> Iterator[Callable[[str, Iterable[Region | Keyword]], None]]:
    """A function that adds one image to the file, on a line of its own, so none need be held."""
    separators = chain([b"\n"], repeat(b",\n"))

    def add(key: str, labels: Iterable[Region | Keyword]) -> None:
        file.write(
            next(separators) + orjson.dumps(key) + b": " + orjson.dumps([entry(one) for one in labels])
        )

    file.write(b"{")
    yield add
    file.write(b"\n}\n")


def _not_lsvt(name: str) -> InputError:
    return InputError(
        _('%(file)s is not in LSVT format, {"image stem": [{"transcription": ...}]}.') % {"file": name}
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would silently drop the first image's labels."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if merged.setdefault(key, value) is not value and merged[key] != value:
            raise InputError(_('"%(key)s" appears twice, with different values.') % {"key": key})
    return merged


def _each(
    entries: list[Any], convert: Callable[[dict[str, Any]], Entry], place: str, problems: list[str]
) -> Iterator[Entry]:
    for number, item in enumerate(entries, start=1):
        try:
            if not isinstance(item, dict):
                raise InputError(_("expected an object"))
            yield convert(item)
        except InputError as error:
            problems.append(
                _("%(place)s, line %(number)d: %(cause)s")
                % {"place": place, "number": number, "cause": error}
            )


def _region(item: dict[str, Any]) -> Region:
    text = _text(item)
    flag = item.get("illegibility")
    illegible = text == ILLEGIBLE if flag is None else _flag(flag)
    score = item.get("score")
    return Region(
        _points(item.get("points")),
        "" if illegible and text == ILLEGIBLE else text,
        illegible,
        float(score) if isinstance(score, int | float) else None,
    )


def _keyword(item: dict[str, Any]) -> Keyword:
    if not (text := _text(item)).strip():
        raise InputError(_('it has neither "points" nor a "transcription"'))
    if not isinstance(boxes := item.get("boxes"), list | None):
        raise InputError(_('"boxes" must be a list of polygons'))
    mask = _points(item["mask"]) if item.get("mask") else None
    return Keyword(text, mask, None if boxes is None else tuple(map(_points, boxes)))


def _text(item: dict[str, Any]) -> str:
    text = item.get("transcription")
    if not isinstance(text, str | int | None) or isinstance(text, bool):
        raise InputError(_('"transcription" must be text'))
    return "" if text is None else str(text)


def _flag(value: Any) -> bool:
    try:
        return {"true": True, "1": True, "false": False, "0": False}[str(value).lower()]
    except KeyError:
        raise InputError(_('"illegibility" must be true or false')) from None


def _points(pairs: Any) -> Points:
    try:
        if not any(isinstance(pair, str | dict) for pair in pairs) and len(pairs) >= 3:
            return as_points(pairs)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(_("expected three or more points, each as [x, y]"))
