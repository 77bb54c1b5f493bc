"""Two ways to spend less time on building queries, which takes Django longer than running them.

They are for what runs on every request, or for every task that is claimed or submitted.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


def built_once(build: Callable[Arguments, Rows]) -> Callable[Arguments, Rows]:
    """Decorate a function that makes a query set from ids and strings alone.

    Each call gives a copy of the unevaluated query set, so its rows always come from the database.
    """
    cached: Callable[..., Rows] = lru_cache(maxsize=256)(build)

    def copy(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Rows:
        return cached(*args, **kwargs).all()

    return copy


def fetch_row(sql: str, **parameters: Any) -> tuple[Any, ...]:
    """Return the one row of a statement whose placeholders have the form `%(name)s`."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return tuple(cursor.fetchone())
