import gc
from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext

from mlcore.messages import translate_with


class SiteConfig(AppConfig):
    name = "streetscribe"

    def ready(self) -> None:
        translate_with(gettext)
        import_module("streetscribe.celery")
        # Rows and labels are millions of short-lived objects. At Python's default of a few hundred, looking
        # for cycles among them takes a quarter of an export's time.
        gc.set_threshold(50_000)
