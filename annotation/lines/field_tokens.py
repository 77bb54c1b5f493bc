"""A line's field values as one short string, which the index can hold, search and count."""

from collections.abc import Mapping

from mlcore.fields.definitions import Field, FieldType, choices_in
from mlcore.regions import Values

ILLEGIBLE = "\x1c"
"""Stands for all the values of an illegible line, which needs none."""
ANY = ""
FILLED = "filled"
"""Any value of a text field. Its text is not indexed."""


def token(field_id: str, value: str = ANY) -> str:
    """Return what the string of a line with this value contains."""
    return f"\x1e{field_id}\x1d" + (value and f"{value}\x1d")


def encode(values: Values, fields: Mapping[str, Field]) -> str:
    return "".join(
        token(name, one)
        for name, value in values.items()
        for one in ([FILLED] if fields[name].type == FieldType.TEXT else choices_in(value))
    )


def values_of(field: Field) -> list[str]:
    if field.has_choices:
        return [choice.id for choice in field.choices]
    return ["true", "false"] if field.type == FieldType.FLAG else [FILLED]
