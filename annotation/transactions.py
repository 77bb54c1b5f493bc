"""Splitting long work into short transactions, so that other writers get their turn."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def pause_for_other_writers() -> Iterator[None]:
    """Wrap one of many transactions in a row. On SQLite, sleep after it for half the time that it took.

    SQLite has one writer and no queue: the others poll, and need a gap to get through.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep((time.monotonic() - began) / 2)
