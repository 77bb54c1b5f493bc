"""What every reader shares: the result, the listing of broken rows, and points, texts and flags."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Keyword, Point, Points, Region, as_points

ILLEGIBLE = "###"
MAX_BYTES = 2**30
BY_MODEL = {"source": "model"}
"""Marks an exported box that no person has confirmed."""

TEXT_FIELDS = ("transcription", "text", "utf8_string", "文本", "文字", "内容")
FLAG_FIELDS = ("illegibility", "illegible", "ignore", "difficult")
TEXT_CLASS = re.compile(r"(text|word|line|text[ _-]?line|ocr|文本|文字)s?", re.IGNORECASE)
ILLEGIBLE_CLASSES = frozenset({*FLAG_FIELDS, ILLEGIBLE})
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What walking a document raises where it doesn't have its format's shape."""

Entry = TypeVar("Entry", Region, Keyword)


@dataclass(slots=True)
class Labels:
    """What a file holds, by image, and what was wrong in the entries that were left out."""

    full: dict[str, list[Region]] = field(default_factory=dict)
    weak: dict[str, list[Keyword]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    splits: dict[str, Any] = field(default_factory=dict)

    @contextmanager
    def row(self, place: str, number: int) -> Iterator[None]:
        """Lists what goes wrong in the block, so that the next row is read."""
        try:
            yield
        except (InputError, *MALFORMED) as error:
            self.problems.append(
                _("%(place)s, line %(number)d: %(cause)s")
                % {"place": place, "number": number, "cause": cause_of(error)}
            )

    def each(self, entries: Iterable[Any], convert: Callable[[Any], Entry | None], place: str) -> list[Entry]:
        found = []
        for number, item in enumerate(entries, start=1):
            with self.row(place, number):
                if not isinstance(item, Mapping):
                    raise InputError(_("expected an object"))
                if (entry := convert(item)) is not None:
                    found.append(entry)
        return found

    def add(self, key: str, entries: Any, convert: Callable[[Any], Region | None], file: str) -> None:
        """An image's full label. If every line is broken it gets none, since [] would say "no text"."""
        if not isinstance(entries, list):
            raise InputError(_("expected a list of lines"))
        if not isinstance(key, str) or not key.strip():
            raise InputError(_("it names no photo"))
        listed = len(self.problems)
        lines = self.each(entries, convert, f"{file}: {key}")
        if (lines or len(self.problems) == listed) and self.full.setdefault(key, lines) != lines:
            raise InputError(_('"%(key)s" appears twice, with different values.') % {"key": key})

    def note_size(self, key: str, width: Any, height: Any) -> None:
        if all(re.fullmatch(r"[1-9]\d{0,8}(\.0*)?", str(side)) for side in (width, height)):
            self.sizes[key] = int(float(width)), int(float(height))


def cause_of(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyError):
        return _('"%(field)s" is missing') % {"field": error.args[0]}
    return _("it is not laid out as the format requires")


def numbered(text: str) -> list[tuple[int, str]]:
    """The lines that aren't blank. Joining files leaves byte order marks at the starts of some."""
    lines = enumerate(re.split(r"\r\n|\r|\n", text), start=1)
    return [(number, bare) for number, line in lines if (bare := line.lstrip("\ufeff").strip())]


def loaded(text: str) -> Any:
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except RecursionError as error:
        raise InputError(str(error)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would silently drop the first image's labels."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if merged.setdefault(key, value) is not value and merged[key] != value:
            raise InputError(_('"%(key)s" appears twice, with different values.') % {"key": key})
    return merged


def first(item: Mapping[str, Any], fields: Iterable[str]) -> Any:
    """The value of the first of the fields that has one."""
    return next((item[name] for name in fields if item.get(name) is not None), None)


def region(points: Points, written: Any, marked: Any = None) -> Region:
    """Where no flag says whether the line is illegible, "###" does."""
    text = text_of(written)
    illegible = text == ILLEGIBLE if marked is None else flag(marked)
    return Region(points, "" if illegible and text == ILLEGIBLE else text, illegible)


def hinted(points: Points, written: Any, marked: Any) -> Region:
    """For tools whose flag is off unless someone ticks it, and whose users type "###" instead."""
    return region(points, written, True if marked is not None and flag(marked) else None)


def no_text_class() -> InputError:
    return InputError(_('no annotation has a text, and no category is called "text"'))


def no_outline(kind: str) -> InputError:
    return InputError(_('a shape of the kind "%(kind)s" is no polygon or rectangle') % {"kind": kind})


def marked_text(line: Region) -> str:
    return line.text or (ILLEGIBLE if line.illegible else "")


def text_of(value: Any) -> str:
    if not isinstance(value, str | int | None) or isinstance(value, bool):
        raise InputError(_('"transcription" must be text'))
    return "" if value is None else str(value)


def flag(value: Any) -> bool:
    try:
        return {"true": True, "1": True, "false": False, "0": False}[
            str(value).strip().lower().removesuffix(".0")
        ]
    except KeyError:
        raise InputError(_('"illegibility" must be true or false')) from None


def polygon(values: Any) -> Points:
    """From [[x, y], ...] or [x, y, x, y, ...]."""
    try:
        if isinstance(values, list) and not any(isinstance(value, list | tuple) for value in values):
            values = list(zip(values[::2], values[1::2], strict=True))
        if not any(isinstance(pair, str | dict) for pair in values) and len(values) >= 3:
            return as_points(values)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(_("expected three or more points, each as [x, y]"))


def rectangle(x0: Any, y0: Any, x1: Any, y1: Any) -> Points:
    """From any two opposite corners."""
    (left, right), (top, bottom) = sorted(map(float, (x0, x1))), sorted(map(float, (y0, y1)))
    return as_points([(left, top), (right, top), (right, bottom), (left, bottom)])


def rotated(points: Points, degrees: Any, pivot: Point) -> Points:
    """Clockwise on the screen."""
    angle = math.radians(float(degrees or 0))
    turn, centre = complex(math.cos(angle), math.sin(angle)), complex(*pivot)
    moved = ((complex(*point) - centre) * turn + centre for point in points)
    return as_points((point.real, point.imag) for point in moved)


def flat(points: Points) -> list[float]:
    return [value for point in points for value in point]


def bounds(points: Points) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
