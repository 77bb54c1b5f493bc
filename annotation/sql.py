"""Plain SQL, for what runs on every request or for every task that is claimed or submitted.

Django takes longer to build a query, and PostgreSQL to plan it, than the query takes to run. These statements
are written once, and PostgreSQL keeps their plans. Everything else uses query sets.

A statement must suit both SQLite and PostgreSQL. Its placeholders have the form `%(name)s`. Only constants
may be formatted into its text.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from enum import Enum
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

Instance = TypeVar("Instance", bound=Model)


class Row:
    """One row of a result, which is read from left to right."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values = iter(values)

    def value(self) -> Any:
        """Read one column, as the database's driver gives it."""
        return next(self._values)

    def instance(self, model: type[Instance]) -> Instance:
        """Read the `columns` of a model."""
        found = self.optional(model)
        assert found is not None
        return found

    def optional(self, model: type[Instance]) -> Instance | None:
        """Read the `columns` of a model that comes from an outer join."""
        database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
        values = list(islice(self._values, len(fields)))
        if all(value is None for value in values):
            return None
        for position, column, convert in _converters(model):
            values[position] = convert(values[position], column, database)
        return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)


def columns(*models: type[Model]) -> str:
    """Return the list of all the models' columns, for a SELECT or RETURNING clause."""
    return ", ".join(
        f'{model._meta.db_table}."{field.column}"'
        for model in models
        for field in model._meta.concrete_fields
    )


def for_update(options: str = "") -> str:
    """Return the clause that locks the selected rows. On SQLite, a transaction locks the whole database."""
    return f"FOR NO KEY UPDATE {options}" if connection.vendor == "postgresql" else ""


def execute(statement: str, /, **parameters: Any) -> None:
    """Run a statement whose rows, if it has any, are not needed."""
    with _cursor() as cursor:
        cursor.execute(statement, _adapted(parameters))


def rows(statement: str, /, **parameters: Any) -> list[Row]:
    """Run a statement, and return its rows."""
    with _cursor() as cursor:
        cursor.execute(statement, _adapted(parameters))
        return list(map(Row, cursor.fetchall()))


def first(statement: str, /, **parameters: Any) -> Row | None:
    """Run a statement, and return its first row if it has one."""
    return next(iter(rows(statement, **parameters)), None)


def one(statement: str, /, **parameters: Any) -> Row:
    """Run a statement that always has exactly one row, and return that."""
    [row] = rows(statement, **parameters)
    return row


def insert(new: Instance) -> Instance:
    """Store a new instance and give it its id. Its `save` method is not called."""
    meta, database = new._meta, connections[DEFAULT_DB_ALIAS]
    values = {
        str(field.column): field.get_db_prep_save(field.pre_save(new, True), database)
        for field in meta.concrete_fields
        if not field.primary_key
    }
    names, places = ", ".join(f'"{name}"' for name in values), ", ".join(f"%({name})s" for name in values)
    new.pk = one(f"INSERT INTO {meta.db_table} ({names}) VALUES ({places}) RETURNING id", **values).value()
    new._state.adding, new._state.db = False, DEFAULT_DB_ALIAS
    return new


def update(stored: Model, *names: str) -> None:
    """Write these fields of an instance. Its `save` method is not called."""
    meta, database = stored._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [meta.get_field(name) for name in names]
    values = {
        field.column: field.get_db_prep_save(getattr(stored, field.attname), database) for field in fields
    }
    changes = ", ".join(f'"{name}" = %({name})s' for name in values)
    execute(f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %(pk)s", **values, pk=stored.pk)


def _cursor() -> Any:
    """Return a cursor whose statements PostgreSQL can prepare, wrapped as Django wraps its own.

    Django's put the parameters into the text. They serve only while it logs queries, which needs that text.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql" or database.queries_logged:
        return database.cursor()
    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        return database.make_cursor(database.Database.Cursor(database.connection))


def _adapted(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Convert choices and times to the form in which Django stores them."""
    adapted = dict(parameters)
    for name, value in parameters.items():
        if isinstance(value, Enum):
            adapted[name] = value.value
        elif isinstance(value, datetime):
            adapted[name] = connection.ops.adapt_datetimefield_value(value)
        elif isinstance(value, date):
            adapted[name] = connection.ops.adapt_datefield_value(value)
    return adapted


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """List the functions by which Django turns the model's stored values into Python's, such as JSON."""
    fields: Sequence[Field[Any, Any]] = model._meta.concrete_fields
    return [
        (position, column, convert)
        for position, column in enumerate(field.get_col(model._meta.db_table) for field in fields)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
