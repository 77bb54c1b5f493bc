"""Parsing the points, texts and flags that all label formats share."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Point, Points, Region, as_points

ILLEGIBLE = "###"
MAX_BYTES = 2**30
BY_MODEL = {"source": "model"}
"""Marks an exported box that no person has confirmed."""

CLASS = "class"
"""The name of the field that a shape's class becomes, where a file has several classes of text."""
UNDEFINED = "__undefined__"
"""CVAT's value for an attribute that nobody has set."""
NO_TEXT = ("", ILLEGIBLE)
ILLEGIBLE_FIELDS = ("illegibility", "illegible", "ignore")
FLAG_FIELDS = (*ILLEGIBLE_FIELDS, "difficult")
TEXT_CLASS = re.compile(r"(text|word|line|text[ _-]?(line|box|region)|ocr|文本[行框]?|文字)s?", re.IGNORECASE)
SIGN_CLASS = re.compile(r"(shop[ _-]?)?(sign|signboard|name)s?|招牌|店招|门头|店名", re.IGNORECASE)
"""Class names of signs. They count as text lines only where no shape has a text: they may be the board."""
PLACEHOLDERS = ("TEMPORARY", "待识别")
"""What PPOCRLabel puts in a new box. They survive conversion to other formats."""
ILLEGIBLE_CLASSES = frozenset({*FLAG_FIELDS, ILLEGIBLE})
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""The exceptions that reading a document raises when it doesn't have its format's structure."""
_FLAGS = dict.fromkeys(("true", "1", "yes", "是"), True) | dict.fromkeys(
    ("false", "0", "no", "否", UNDEFINED), False
)


def describe_error(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyError):
        return _('"%(field)s" is missing') % {"field": error.args[0]}
    return _("it is not laid out as the format requires")


def first_value(item: Mapping[str, Any], fields: Iterable[str]) -> Any:
    """The value of the first of the fields that has one."""
    for name in fields:
        if (value := item.get(name)) is not None:
            return value
    return None


def region(points: Points, written: Any, marked: Any = None) -> Region:
    """Build a region. It is illegible if `marked` says so or, without that flag, if its text is "###"."""
    text = text_of(written)
    illegible = text == ILLEGIBLE if marked is None else parse_flag(marked)
    return Region(points, "" if illegible and text == ILLEGIBLE else text, illegible)


def unsupported_shape_error(kind: str) -> InputError:
    return InputError(_('a shape of the kind "%(kind)s" is no polygon or rectangle') % {"kind": kind})


def marked_text(line: Region) -> str:
    return line.text or (ILLEGIBLE if line.illegible else "")


def text_of(value: Any) -> str:
    if not isinstance(value, str | int | None) or isinstance(value, bool):
        raise InputError(_('"transcription" must be text'))
    return "" if value is None else str(value)


def parse_flag(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    try:
        return _FLAGS[str(value).strip().lower().removesuffix(".0")]
    except KeyError:
        raise InputError(_('"illegibility" must be true or false')) from None


def polygon(values: Any) -> Points:
    """Parse a polygon from [[x, y], ...] or [x, y, x, y, ...]."""
    try:
        if isinstance(values, list) and not isinstance(values[0], list | tuple):
            values = list(zip(values[::2], values[1::2], strict=True))
        if len(values) >= 3 and {*map(type, values)} <= {list, tuple}:
            # As `as_points`, in half the time, and refusing NaN.
            return tuple([(round(float(x) * 100) / 100, round(float(y) * 100) / 100) for x, y in values])
    except MALFORMED:
        pass
    raise InputError(_("expected three or more points, each as [x, y]"))


def rectangle(x0: Any, y0: Any, x1: Any, y1: Any) -> Points:
    """Return the four corners of a rectangle, from any two opposite ones."""
    x0, y0, x1, y1 = [round(float(value) * 100) / 100 for value in (x0, y0, x1, y1)]
    left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    return (left, top), (right, top), (right, bottom), (left, bottom)


def rotated(points: Points, degrees: Any, pivot: Point) -> Points:
    """Rotate the points about the pivot, clockwise on the screen."""
    if not (angle := math.radians(float(degrees or 0))):
        return points
    turn, centre = complex(math.cos(angle), math.sin(angle)), complex(*pivot)
    moved = ((complex(*point) - centre) * turn + centre for point in points)
    return as_points((point.real, point.imag) for point in moved)


def flatten(points: Points) -> list[float]:
    return [value for point in points for value in point]


def bounds(points: Points) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
