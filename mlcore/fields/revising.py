"""Changing a project's fields in a way that no stored value loses its meaning."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import TypeVar

from mlcore.fields.definitions import MAX_CHOICES, MAX_FIELDS, SIGN, Choice, Field, FieldType
from mlcore.messages import InputError
from mlcore.messages import gettext as _

Named = TypeVar("Named", bound=Field | Choice)

KEYS = "7890[];',.\\"
"""Those that the editor has no other use for."""
COLOUR = r"^#[0-9a-fA-F]{6}$"
COLOURS = ("#d9480f", "#1971c2", "#2f9e44", "#9c36b5", "#868e96", "#e8a10c", "#0c8599", "#d6336c")


def shop_signs() -> Field:
    """Return the field that a project on shop signs starts from, in the user's language."""
    names = {
        "name": _("Shop name"),
        "phone": _("Phone"),
        "address": _("Address"),
        "advert": _("Advert"),
        "other": _("Other"),
    }
    choices = tuple(Choice(id, name, key) for (id, name), key in zip(names.items(), KEYS, strict=False))
    return Field("kind", _("Kind"), FieldType.CHOICE.value, required=True, choices=choices)


def revised(before: Sequence[Field], given: Sequence[Field]) -> tuple[Field, ...]:
    """Return the given fields, complete, or raise an InputError. What they leave out is kept, as retired."""
    earlier = {field.id: field for field in before}
    fields = tuple(_revised(earlier.get(one.id), one) for one in _completed(before, given, MAX_FIELDS))
    in_use = [field for field in fields if not field.retired]
    keyed: list[Field | Choice] = [*in_use, *chain.from_iterable(field.choices for field in in_use)]
    if twice := _repeated(one.key for one in keyed if one.key and not one.retired):
        raise InputError(_("The key %(key)s is given twice.") % {"key": twice})
    return fields


def _revised(before: Field | None, field: Field) -> Field:
    if before and (before.type, before.scope) != (field.type, field.scope):
        message = _('The type and scope of the field "%(name)s" are fixed. Retire it, and add another.')
        raise InputError(message % {"name": before.name})
    if not field.has_choices:
        return replace(field, choices=())
    choices = _completed(before.choices if before else (), field.choices, MAX_CHOICES)
    if not field.retired and all(choice.retired for choice in choices):
        raise InputError(_('The field "%(name)s" needs a choice.') % {"name": field.name})
    return replace(field, key="", choices=choices)


def _completed(before: Sequence[Named], given: Sequence[Named], most: int) -> tuple[Named, ...]:
    """Add what is missing as retired, and give new entries an id and a colour."""
    kept = {one.id for one in given}
    entries = [*given, *(replace(one, retired=True) for one in before if one.id not in kept)]
    if len(entries) > most:
        raise InputError(
            _("A project has at most %(fields)d fields, each with at most %(choices)d choices.")
            % {"fields": MAX_FIELDS, "choices": MAX_CHOICES}
        )
    ids = [SIGN, *(one.id for one in entries if one.id)]
    if twice := _repeated(ids) or _repeated(one.name.casefold() for one in entries):
        message = _('"%(name)s" is there already, perhaps as retired. Choose another name.')
        raise InputError(message % {"name": twice})
    for at, one in enumerate(entries):
        if not one.id:
            stem = one.name.casefold()
            ids.append(next(id for id in chain([stem], (f"{stem}-{n}" for n in count(2))) if id not in ids))
        entries[at] = replace(one, id=one.id or ids[-1], colour=one.colour or COLOURS[at % len(COLOURS)])
    return tuple(entries)


def _repeated(names: Iterable[str]) -> str:
    return next((name for name, times in Counter(names).items() if times > 1), "")
