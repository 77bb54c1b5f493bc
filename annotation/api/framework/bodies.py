"""Reading a request's input, and paging long answers."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from django.db.models import Model, QuerySet
from django.http import QueryDict
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from annotation.api.framework.unknown import errors_for, unknown_fields

Row = TypeVar("Row", bound=Model)
Serializer = serializers.Serializer[Any]


def body(
    serializer_class: type[serializers.BaseSerializer[Any]],
    request: Request,
    *,
    partial: bool = False,
    shown_as: type[Serializer] | None = None,
) -> Any:
    """Return the request's validated body. A field that the serializer lacks is refused, at any depth.

    A program may send back what it got, so read-only fields and those of `shown_as` are passed over.
    """
    shown = shown_as().fields if shown_as else ()
    shared = _shared(cast(Hashable, serializer_class), partial)
    unknown = errors_for(path for path in unknown_fields(shared, request.data) if path not in shown)
    # A form's files can be read only once.
    if not unknown and not isinstance(request.data, QueryDict):
        with suppress(serializers.ValidationError):
            return shared.run_validation(request.data)
    # A field keeps a message in the language of its first use, so refusals come from a new serializer.
    serializer = serializer_class(data=request.data, partial=partial)
    if not serializer.is_valid() or unknown:
        raise serializers.ValidationError(unknown | dict(serializer.errors))
    return serializer.validated_data


@cache
def _shared(serializer_class: Any, partial: bool) -> Any:
    """Return the one serializer that validates for all requests: building its fields takes the most time."""
    return serializer_class(partial=partial)


def query(serializer_class: type[serializers.BaseSerializer[Any]], request: Request) -> Any:
    serializer = serializer_class(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **options)


class PageQuerySerializer(Serializer):
    before = IdField(required=False, help_text="The `next` of the page before.")
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=60)


def page_serializer(serializer_class: type[serializers.BaseSerializer[Any]]) -> Serializer:
    name = serializer_class.__name__.removesuffix("Serializer")
    fields = {"results": serializer_class(many=True), "next": serializers.IntegerField(allow_null=True)}
    return inline_serializer(f"{name}Page", fields)


def page(
    rows: QuerySet[Row],
    request: Request,
    show: Callable[[Sequence[Row]], Any],
    asking: type[Serializer] = PageQuerySerializer,
) -> dict[str, Any]:
    """Return one page of the rows, newest first.

    Paging is by id, so a deep page costs what the first does.
    """
    asked = query(asking, request)
    if "before" in asked:
        rows = rows.filter(pk__lt=asked["before"])
    found = list(rows.order_by("-pk")[: asked["limit"] + 1])
    shown = found[: asked["limit"]]
    return {"results": show(shown), "next": shown[-1].pk if len(found) > len(shown) else None}
