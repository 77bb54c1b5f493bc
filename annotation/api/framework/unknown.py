"""Finding the fields of a request that its endpoint would ignore."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

MOST_NAMED = 20
LONGEST_NAME = 100


def unknown_fields(field: serializers.Field[Any, Any, Any, Any], given: Any, path: str = "") -> Iterator[str]:
    """Yield the path, such as `lines.0.colour`, of each key that the serializer lacks, at any depth."""
    if isinstance(field, serializers.Serializer) and isinstance(given, Mapping):
        known = field.fields
        for name, value in given.items():
            if name not in known:
                yield f"{path}{name}"
            elif isinstance(value, dict | list) and not known[name].read_only:
                yield from unknown_fields(known[name], value, f"{path}{name}.")
    elif isinstance(child := getattr(field, "child", None), serializers.Serializer) and isinstance(
        given, list
    ):
        for index, item in enumerate(given):
            yield from unknown_fields(child, item, f"{path}{index}.")


def errors_for(paths: Iterable[str]) -> dict[str, list[str]]:
    """Return a serializer's errors for the first of these unknown fields."""
    return {path[:LONGEST_NAME]: [_("There is no such field.")] for path in islice(paths, MOST_NAMED)}
