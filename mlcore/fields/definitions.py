"""A project's fields, and the values that they allow.

Labels store ids, which never change. People and other tools see names, which may.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Value, Values

MAX_FIELDS, MAX_CHOICES, MAX_NAME, MAX_VALUE = 50, 200, 50, 500
MAX_SIGN = 10**6
SIGN = "sign"
"""Stands for a line's sign among the ids of its fields, and so is no field's id."""


class FieldType(StrEnum):
    CHOICE = "choice"
    CHOICES = "choices"
    FLAG = "flag"
    TEXT = "text"


class Scope(StrEnum):
    LINE = "line"
    PHOTO = "photo"


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    name: str
    key: str = ""
    colour: str = ""
    retired: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    id: str
    name: str
    type: str
    scope: str = Scope.LINE.value
    required: bool = False
    key: str = ""
    colour: str = ""
    retired: bool = False
    """It is no longer offered, asked for or judged. Its values stay."""
    choices: tuple[Choice, ...] = ()

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        choices = tuple(Choice(**{"id": "", **one}) for one in given.get("choices", ()))
        return cls(**{"id": "", **given, "choices": choices})

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"choices": list(map(asdict, self.choices))}

    @property
    def has_choices(self) -> bool:
        return self.type in (FieldType.CHOICE, FieldType.CHOICES)

    def validated(self, value: Value) -> Value:
        """Return the value as it is stored, or raise an InputError. A retired choice is still valid."""
        ids = [choice.id for choice in self.choices]
        match self.type, value:
            case FieldType.FLAG, bool():
                return value
            case FieldType.TEXT, str() if len(value) <= MAX_VALUE:
                return value.strip()
            case FieldType.CHOICE, str() if value in ids:
                return value
            case FieldType.CHOICES, list() if set(value) <= set(ids):
                return sorted(set(value))
        raise InputError(
            _('"%(value)s" is no value of the field "%(name)s"')
            % {"value": str(value)[:50], "name": self.name}
        )

    def named(self, value: Value) -> Value:
        """Return the value with each choice's name in place of its id."""
        names = {choice.id: choice.name for choice in self.choices}
        if isinstance(value, list):
            return [names.get(one, one) for one in value]
        return names.get(value, value) if isinstance(value, str) and self.has_choices else value


def is_empty(value: Value | None) -> bool:
    """Whether nothing is filled in. "No" is an answer."""
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def choices_in(value: Value) -> list[str]:
    """Return what a value is counted and filtered as: each of its choices, or "true" or "false"."""
    return value if isinstance(value, list) else [str(value).lower() if isinstance(value, bool) else value]


@dataclass(frozen=True, slots=True)
class FieldSet:
    fields: tuple[Field, ...] = ()
    signs: bool = False
    """Whether lines are grouped into signs."""

    @classmethod
    def from_json(cls, fields: Iterable[Mapping[str, Any]], signs: bool = False) -> Self:
        return cls(tuple(map(Field.from_json, fields)), signs)

    def to_json(self) -> dict[str, Any]:
        return {"fields": [field.to_json() for field in self.fields], "signs": self.signs}

    def __bool__(self) -> bool:
        return bool(self.fields) or self.signs

    def of(self, scope: Scope) -> dict[str, Field]:
        return {field.id: field for field in self.fields if field.scope == scope}

    def in_use(self, scope: Scope) -> list[Field]:
        return [field for field in self.of(scope).values() if not field.retired]

    def validated(self, values: Mapping[str, Value | None], scope: Scope) -> Values:
        """Return the values as they are stored, without the empty ones, or raise an InputError."""
        known, checked = self.of(scope), {}
        for name, value in sorted(values.items()):
            if name not in known:
                raise InputError(_('there is no field "%(name)s"') % {"name": name[:MAX_NAME]})
            if value is not None and not is_empty(value):
                checked[name] = known[name].validated(value)
        return checked

    def require(self, values: Values, scope: Scope) -> None:
        for field in self.in_use(scope):
            if field.required and field.id not in values:
                raise InputError(_('the field "%(name)s" is required') % {"name": field.name})

    def named(self, values: Values, scope: Scope) -> Values:
        """Return the values by names. What has been added since these fields were read keeps its id."""
        known = self.of(scope) if values else {}
        return dict(
            (known[id].name, known[id].named(value)) if id in known else (id, value)
            for id, value in values.items()
        )


NO_FIELDS = FieldSet()
