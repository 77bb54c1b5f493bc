"""The database as gzipped JSON lines: its migrations, then each table's header and rows."""

import base64
import gzip
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson
from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from mlcore.batching import batches
from mlcore.messages import InputError

FORMAT = "streetscribe-backup-1"


def app_models(registry: Apps = apps) -> list[type[Model]]:
    """Return the models of our own apps. Django's sessions and permissions need no backup."""
    labels = {app.label for app in apps.get_app_configs() if app.name.startswith("annotation.")}
    return [
        model for model in registry.get_models(include_auto_created=True) if model._meta.app_label in labels
    ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a read-only transaction that sees one state of the database and blocks no writer."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # SQLite's transactions otherwise begin by taking the write lock.
    usual, database.transaction_mode = getattr(database, "transaction_mode", None), "DEFERRED"
    try:
        with transaction.atomic(), database.cursor() as cursor:
            if database.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        database.transaction_mode = usual


def dump(path: Path) -> int:
    """Write every table to the file, and return the number of rows. Call it inside a `snapshot`."""
    labels, count = {model._meta.app_label for model in app_models()}, 0
    migrations = [
        node for node in MigrationExecutor(connection).loader.graph.leaf_nodes() if node[0] in labels
    ]
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(_json_line({"format": FORMAT, "migrations": migrations}))
        for model in (model for model in app_models() if not hasattr(model, "derived")):
            columns = [field.attname for field in model._meta.concrete_fields]
            file.write(_json_line({"table": model._meta.label, "columns": columns}))
            for rows in batches(model._base_manager.order_by("pk").values_list(*columns).iterator(2000)):
                file.write(b"".join(map(_json_line, rows)))
                count += len(rows)
    return count


def append_footer(path: Path, facts: dict[str, Any]) -> None:
    """Add a last line with facts about the whole backup. It loads as the header of an empty table."""
    with gzip.open(path, "ab") as file:
        file.write(_json_line({"seal": facts}))


def read_metadata(path: Path) -> tuple[list[tuple[str, str]], dict[str, Any]]:
    """Return the backup's migrations and footer.

    The file is read to its end, so that damage shows before anything changes.
    """
    try:
        with gzip.open(path) as file:
            head = orjson.loads(file.readline())
            last = orjson.loads(deque(file, maxlen=1)[0])
        migrations = [(app, name) for app, name in head["migrations"]]
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
        raise InputError(f"{path} is missing or damaged, so this is no whole backup.") from None
    if (
        head.get("format") != FORMAT
        or set(migrations) - MigrationExecutor(connection).loader.graph.nodes.keys()
    ):
        raise InputError("The backup was made by a later version of Streetscribe. Upgrade first.")
    return migrations, last.get("seal", {}) if isinstance(last, dict) else {}


def load(path: Path, migrations: list[tuple[str, str]]) -> int:
    """Migrate the empty database to the backup's schema, insert its rows, and return their number."""
    count = 0
    for target in migrations:  # One by one, since some may lie ahead and others behind.
        MigrationExecutor(connection).migrate([target])
    then = MigrationExecutor(connection).loader.project_state(migrations).apps
    with gzip.open(path) as file, transaction.atomic(), connection.cursor() as cursor:
        file.readline()
        head: dict[str, Any] = {}
        for is_head, entries in groupby(map(orjson.loads, file), key=lambda entry: isinstance(entry, dict)):
            if is_head:
                *_empty, head = entries
                continue
            meta, quote = then.get_model(head["table"])._meta, connection.ops.quote_name
            fields = [meta.get_field(name) for name in head["columns"]]
            names, places = (
                ", ".join(quote(field.column) for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            for rows in batches(entries, 2000):
                values = [list(map(_database_value, fields, row)) for row in rows]
                cursor.executemany(f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({places})", values)
                count += len(rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), app_models(then)):
            cursor.execute(statement)
    return count


def _database_value(field: Any, value: Any) -> Any:
    return field.get_db_prep_save(field.to_python(value), connections[DEFAULT_DB_ALIAS])


def _json_line(entry: object) -> bytes:
    return orjson.dumps(entry, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(value: object) -> str:
    """Return the text from which the column's `to_python` makes the value again."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
