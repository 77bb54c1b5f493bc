"""Validating labels before they are stored, whether a person or an import made them."""

import re
from typing import TypeVar

from django.utils.translation import gettext as _

from annotation.images.models import Image
from mlcore.formats.parsing import ILLEGIBLE
from mlcore.geometry import repair_polygon
from mlcore.messages import InputError
from mlcore.regions import Keyword, Region

Label = TypeVar("Label", Region, Keyword)

MAX_LABELS = 5000
MAX_TEXT = 1000
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    return len(text) <= MAX_TEXT and not _UNSTORABLE.search(text)


def validate_label(label: Label, image: Image) -> Label:
    """The label with its polygon mended, or an InputError that says what is wrong with it."""
    if len(label.text) > MAX_TEXT:
        raise InputError(_("the text is longer than %(most)d characters") % {"most": MAX_TEXT})
    if _UNSTORABLE.search(label.text):
        raise InputError(_("the text contains a null character or invalid Unicode"))
    if isinstance(label, Region):
        text = "" if label.illegible and label.text == ILLEGIBLE else label.text
        return Region(repair_polygon(label.points, image.width, image.height), text, label.illegible)
    return label.moved(lambda points: repair_polygon(points, image.width, image.height))


def validate_submitted(labels: list[Label], image: Image, first_number: int = 1) -> list[Label]:
    """Return a person's labels validated, or raise an InputError naming the first invalid or empty one."""
    checked = []
    for number, label in enumerate(labels, start=first_number):
        try:
            if not label.text and not (isinstance(label, Region) and label.illegible):
                raise InputError(_("it has no text and is not marked illegible"))
            checked.append(validate_label(label, image))
        except InputError as error:
            raise InputError(_("Line %(number)d: %(cause)s.") % {"number": number, "cause": error}) from None
    return checked
