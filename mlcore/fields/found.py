"""The fields that label files turn out to have, and how they map to a project's."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mlcore.fields import revising
from mlcore.fields.definitions import (
    MAX_CHOICES,
    MAX_FIELDS,
    MAX_NAME,
    MAX_VALUE,
    Choice,
    Field,
    FieldSet,
    FieldType,
    Scope,
    choices_in,
)
from mlcore.messages import InputError
from mlcore.regions import Value, Values

FEW_VALUES = 20
"""Up to so many different values are choices. More are too, if each occurs three times on average."""
CLASS_FIELDS = ("key_cls", "class", "label", "labels")
"""What tools call the classes of any project."""
_ANSWERS = dict.fromkeys(("true", "yes", "是"), True) | dict.fromkeys(("false", "no", "否"), False)


def as_value(written: Any) -> Value | None:
    """Return what a file gives for a field as a value, or None if no field can hold it."""
    if isinstance(written, list) and written and all(isinstance(one, str | int) for one in written):
        parts = [as_value(str(one)) for one in written]
        return None if None in parts else [str(part) for part in parts]
    if isinstance(written, bool):
        return written
    text = str(written).strip() if isinstance(written, str | int | float) else ""
    return text if 0 < len(text) <= MAX_VALUE and "\0" not in text else None


@dataclass(slots=True)
class FoundField:
    """All that the files give under one name."""

    count: int = 0
    values: Counter[str] = dataclasses.field(default_factory=Counter)
    """Up to one more than a field can have choices."""
    several: bool = False

    def add(self, value: Value) -> None:
        self.count += 1
        self.several |= isinstance(value, list) and len(value) > 1
        for one in choices_in(value):
            self._note(one, 1)

    def merge(self, other: "FoundField") -> None:
        self.count, self.several = self.count + other.count, self.several or other.several
        for one, times in other.values.items():
            self._note(one, times)

    def _note(self, value: str, times: int) -> None:
        if value in self.values or len(self.values) <= MAX_CHOICES:
            self.values[value] += times

    def as_field(self, name: str, scope: str) -> Field:
        """Return a new field of the type that the values suggest."""
        if all(one.casefold() in _ANSWERS for one in self.values):
            return Field("", name, FieldType.FLAG.value, scope)
        few = len(self.values) <= max(FEW_VALUES, min(self.count // 3, MAX_CHOICES))
        if not (few and all(map(is_name, self.values))):
            return Field("", name, FieldType.TEXT.value, scope)
        kind = FieldType.CHOICES if self.several else FieldType.CHOICE
        return _with_choices(Field("", name, kind.value, scope), self.values)


Found = Mapping[tuple[str, str], FoundField]
"""By scope and name."""


def is_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and text.isprintable() and text == text.strip()


def read_definitions(fields: Iterable[Mapping[str, Any]], signs: bool) -> FieldSet:
    """Return the fields that a file defines, or raise if they are not as a project stores them."""
    given = FieldSet.from_json(fields, signs)
    for one in given.fields:
        entries: list[Field | Choice] = [one, *one.choices]
        FieldType(one.type), Scope(one.scope)
        if not all(map(_is_sound, entries)) or type(one.required) is not bool:
            raise ValueError(one.name)
    return given


def _is_sound(entry: Field | Choice) -> bool:
    is_id = entry.id.isprintable() and len(entry.id) <= 2 * MAX_NAME
    has_looks = entry.key in ("", *revising.KEYS) and re.fullmatch(revising.COLOUR, entry.colour)
    return bool(is_name(entry.name) and is_id and has_looks and type(entry.retired) is bool)


def extended(field_set: FieldSet, found: Found, declared: Iterable[Field] = ()) -> FieldSet:
    """Return the fields with those added, and those choices, that the files have and they lack.

    `declared` are the fields of the project that exported the files.
    """
    fields = field_set.fields
    for candidate in _candidates(field_set, found, list(declared)):
        # One that breaks a rule, such as a limit, is left out of the import as any unknown field is.
        with suppress(InputError):
            fields = _with_field(fields, candidate)
    return replace(field_set, fields=fields)


def _with_field(fields: tuple[Field, ...], field: Field) -> tuple[Field, ...]:
    if _named(fields, field.name):
        return revising.revised(fields, [field if one.id == field.id else one for one in fields])
    try:
        return revising.revised(fields, [*fields, field])
    except InputError:
        return revising.revised(fields, [*fields, _unkeyed(field)])


def _candidates(field_set: FieldSet, found: Found, declared: list[Field]) -> Iterator[Field]:
    mapping = FieldMapping(field_set, found, declared)
    yield from (one for one in declared if not (_named(field_set.fields, one.name) or _twin(field_set, one)))
    for (scope, name), own in sorted(found.items(), key=lambda entry: -entry[1].count)[:MAX_FIELDS]:
        if known := mapping.fields.get((scope, name)):
            if known.has_choices:
                yield _with_choices(
                    known, (one for one in own.values if is_name(one) and not mapping.choice(known, one))
                )
        elif _named(declared, name) is None:
            yield own.as_field(name, scope)


def _unkeyed(one: Field) -> Field:
    """Return a new field without the id and keys that it had in another project."""
    return replace(one, id="", key="", choices=tuple(replace(choice, key="") for choice in one.choices))


def _with_choices(known: Field, names: Iterable[str]) -> Field:
    new = {name.casefold(): Choice("", name) for name in names if _named(known.choices, name) is None}
    return replace(known, choices=(*known.choices, *new.values()))


def _named(entries: Iterable[revising.Named], name: str) -> revising.Named | None:
    """Return the entry with this name, in any case, or else the one that began with it."""
    wanted, listed = name.casefold(), list(entries)
    by_name = (one for one in listed if one.name.casefold() == wanted)
    return next(by_name, None) or next((one for one in listed if one.id == wanted), None)


def _twin(field_set: FieldSet, declared: Field | None) -> Field | None:
    """Return the field that has the id, type and scope of one in another project."""
    own = field_set.of(Scope(declared.scope)).get(declared.id) if declared else None
    return own if own and declared and own.type == declared.type else None


def _by_values(name: str, found: FoundField, fields: Iterable[Field]) -> Field | None:
    """Return the only field whose choices fit: some of a tool's classes, or else all of several values."""
    least = 1 if name.casefold() in CLASS_FIELDS else max(len(found.values), 2)
    fitting = [
        one for one in fields if sum(bool(_named(one.choices, value)) for value in found.values) >= least
    ]
    return fitting[0] if len(fitting) == 1 else None


class FieldMapping:
    """Turns the values of files, which go by names, into those of a project."""

    def __init__(self, field_set: FieldSet, found: Found, declared: Sequence[Field] = ()) -> None:
        """`declared` are the fields of the project that exported the files, which may have other names."""
        self.signs = field_set.signs
        self.fields: dict[tuple[str, str], Field] = {
            (scope, name): known
            for scope, name in found
            if (
                known := _named(field_set.of(Scope(scope)).values(), name)
                or _twin(field_set, _named(declared, name))
            )
        }
        for (scope, name), own in found.items():
            free = (one for one in field_set.in_use(Scope(scope)) if one not in self.fields.values())
            if (scope, name) not in self.fields and (known := _by_values(name, own, free)):
                self.fields[scope, name] = known
        self._declared_ids = {(one.id, choice.name): choice.id for one in declared for choice in one.choices}
        self._choices: dict[tuple[str, str], Choice | None] = {}

    def choice(self, known: Field, name: str) -> Choice | None:
        if (key := (known.id, name)) not in self._choices:
            twins = (one for one in known.choices if one.id == self._declared_ids.get(key))
            self._choices[key] = _named(known.choices, name) or next(twins, None)
        return self._choices[key]

    def values(self, given: Values, scope: Scope) -> tuple[Values, list[str]]:
        """Return the values as the project stores them, and the names of the fields that refuse theirs."""
        values, lost = {}, []
        for name, value in given.items():
            known = self.fields.get((scope, name))
            if known and (stored := self._value(known, value)) is not None:
                values[known.id] = stored
            elif known:
                lost.append(name)
        return dict(sorted(values.items())), lost

    def _value(self, known: Field, value: Value) -> Value | None:
        parts = choices_in(value)
        if known.type == FieldType.TEXT:
            return as_value(", ".join(parts))
        if len(parts) > 1 and known.type != FieldType.CHOICES:
            return None
        if known.type == FieldType.FLAG:
            return (_ANSWERS | {"1": True, "0": False}).get(parts[0].casefold())
        ids = [choice.id for part in parts if (choice := self.choice(known, part))]
        if len(ids) < len(parts):
            return None
        return sorted(set(ids)) if known.type == FieldType.CHOICES else ids[0]
