from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext

from mlcore.messages import translate_with


class SiteConfig(AppConfig):
    name = "streetscribe"

    def ready(self) -> None:
        translate_with(gettext)
        import_module("streetscribe.celery")
