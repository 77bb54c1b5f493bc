import gc
from importlib import import_module

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.utils.translation import gettext

from mlcore.messages import translate_with


class SiteConfig(AppConfig):
    name = "streetscribe"

    def ready(self) -> None:
        translate_with(gettext)
        import_module("streetscribe.celery")
        connection_created.connect(_without_jit)
        # Rows and labels are millions of short-lived objects. At Python's default of a few hundred, looking
        # for cycles among them takes a quarter of an export's time.
        gc.set_threshold(50_000)


def _without_jit(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """Turn off PostgreSQL's JIT: compiling the counts of a large queue takes longer than running them."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")
