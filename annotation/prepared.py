"""Queries whose SQL is built once. Django takes several times as long to build one as a database to run it.

They are for what runs on every request, or for every task that is taken or submitted.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet, Value
from django.db.transaction import TransactionManagementError

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Hole(Value):
    """Stands in for an argument. The first value that it gets settles its type."""

    def __init__(self, value: object, position: int) -> None:
        super().__init__(value)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[Arguments, Row]):
    """Decorates a function that makes a query set. Calling it then gives the rows.

    The function runs once for each combination of its keyword arguments, which may shape the query.
    It must only pass the positional ones on to filters: they are ids, strings or moments, and never None.
    """

    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., QuerySet[Any, Row]] = build
        self._compiled: dict[object, tuple[QuerySet[Any, Row], Any, Any]] = {}

    def __call__(self, *values: Arguments.args, **shape: Arguments.kwargs) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        if None in values:
            raise TypeError("A prepared query can't look for None.")
        if (key := tuple(shape.items())) not in self._compiled:
            template = self._build(*map(_Hole, values, range(len(values))), **shape)
            compiler = template.query.get_compiler(connection=connection)
            self._compiled[key] = template, compiler, compiler.as_sql()
        template, compiler, (sql, parameters) = self._compiled[key]
        # Django checks this as it builds the SQL, and so only the first time.
        if template.query.select_for_update and not connection.in_atomic_block:
            raise TransactionManagementError("A lock outside a transaction would hold nothing.")
        filled = [
            one.output_field.get_db_prep_value(values[one.position], connection)
            if isinstance(one, _Hole)
            else one
            for one in parameters
        ]
        # Each thread has its own connection, and so must run a copy.
        bound, rows = copy(compiler), template.all()
        bound.connection, bound.as_sql = connection, lambda: (sql, filled)
        rows.query.get_compiler = lambda *_given, **_named: bound  # type: ignore[method-assign]
        return list(rows)

    def first(self, *values: Arguments.args, **shape: Arguments.kwargs) -> Row | None:
        return next(iter(self(*values, **shape)), None)

    def get(self, *values: Arguments.args, **shape: Arguments.kwargs) -> Row:
        if not (rows := self(*values, **shape)):
            raise self._compiled[tuple(shape.items())][0].model.DoesNotExist
        return rows[0]
