"""Checks that the database, the file store and the broker answer."""

import logging
from collections.abc import Callable

from celery import current_app

from annotation.accounts.models import User
from annotation.images import store

logger = logging.getLogger(__name__)

ESSENTIAL = ("database", "files")
"""The services without which the site is not ready. Without the broker, only jobs wait."""


def _probe_broker() -> None:
    with current_app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


PROBES: dict[str, Callable[[], object]] = {
    "database": lambda: User.objects.exists(),
    "files": store.probe,
    "broker": _probe_broker,
}


def probe_all() -> dict[str, bool]:
    return {name: _is_up(name) for name in PROBES}


def _is_up(name: str) -> bool:
    try:
        PROBES[name]()
    except Exception as error:  # Each client library has its own errors.
        logger.warning("The check of the %s failed: %s", name, error)
        return False
    return True
