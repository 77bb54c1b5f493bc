"""Opening the site's database from a command, and running a job in it."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from tqdm import tqdm

from mlcore.messages import InputError

if TYPE_CHECKING:
    from annotation.jobs.models import Job

ADVISORY_LOCK_ID = 0x53747265


def start() -> None:
    """Load the apps, migrate the database, and create the file store if it is new."""
    with startup_lock():
        if is_outdated():
            call_command("migrate", verbosity=0, skip_checks=True)


def is_outdated() -> bool:
    """Whether the database lacks migrations. One that a later version has migrated is refused."""
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise InputError(
            "A later version of Streetscribe has used this database. Upgrade, or restore a backup."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def startup_lock() -> Iterator[None]:
    """Load the apps, and hold a lock that keeps other processes, on any host, from starting."""
    django.setup()
    from annotation.images import store

    with FileLock(settings.HOME / "migration.lock"):
        try:
            connection.introspection.table_names()
        except DatabaseError as error:
            raise InputError(f"The database can't be opened: {str(error).splitlines()[0]}") from None
        _advisory_lock_query("SELECT pg_advisory_lock(%s)")
        try:
            store.prepare()
            yield
        finally:
            _advisory_lock_query("SELECT pg_advisory_unlock(%s)")


def _advisory_lock_query(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement, [ADVISORY_LOCK_ID])


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], Any]]:
    """Yield a function that takes the share done, from 0 to 1. The bar shows only on a terminal."""
    shape = "{desc} {percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"
    with tqdm(total=1.0, desc=title, bar_format=shape, disable=None, leave=False) as bar:
        yield lambda share: bar.update(min(share, 1) - bar.n)


def run_job(job: "Job", title: str) -> dict[str, Any]:
    """Run the job in this process, where the pages can watch and cancel it too. Returns its report."""
    from annotation.jobs import runner
    from annotation.jobs.models import JobState

    # Like Ctrl+C, these cancel the job, which would otherwise look as if it still ran.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # not if nohup has set it to be ignored
            signal.signal(number, signal.default_int_handler)
    with progress_bar(title) as watch:
        job = runner.run(job, watch)
    if job.state == JobState.RUNNING:
        raise InputError("The database went away, or has no room left.")
    if job.state != JobState.DONE:
        raise InputError(job.error or "The job was cancelled.")
    return dict(job.report)
