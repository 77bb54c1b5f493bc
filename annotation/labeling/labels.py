"""Validating labels before they are stored, whether a person or an import made them."""

import re
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from annotation.images.models import Image
from mlcore.fields.definitions import FieldSet, Scope
from mlcore.formats.parsing import ILLEGIBLE
from mlcore.geometry import repair_polygon
from mlcore.messages import InputError
from mlcore.regions import Keyword, Region, Values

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
        points = repair_polygon(label.points, image.width, image.height)
        return Region(points, text, label.illegible, fields=label.fields, sign=label.sign)
    return label.moved(lambda points: repair_polygon(points, image.width, image.height))


def validate_submitted(
    labels: list[Label], image: Image, field_set: FieldSet, first_number: int = 1, *, complete: bool = False
) -> list[Label]:
    """Return a person's labels validated, or raise an InputError naming the first invalid or empty one.

    If they must be `complete`, each legible line needs its required fields.
    """
    checked = []
    for number, label in enumerate(labels, start=first_number):
        try:
            if not label.text and not (isinstance(label, Region) and label.illegible):
                raise InputError(_("it has no text and is not marked illegible"))
            if isinstance(label, Region) and (label.fields or field_set.fields):
                label = replace(label, fields=field_set.validated(label.fields, Scope.LINE))
                if complete and not label.illegible:
                    field_set.require(label.fields, Scope.LINE)
            checked.append(validate_label(label, image))
        except InputError as error:
            raise InputError(_("Line %(number)d: %(cause)s.") % {"number": number, "cause": error}) from None
    return checked


def validate_photo_fields(values: Values, field_set: FieldSet, *, complete: bool = False) -> Values:
    try:
        checked = field_set.validated(values, Scope.PHOTO)
        if complete:
            field_set.require(checked, Scope.PHOTO)
    except InputError as error:
        raise InputError(_("The photo: %(cause)s.") % {"cause": error}) from None
    return checked
