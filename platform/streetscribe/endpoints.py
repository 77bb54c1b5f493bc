"""The routes of the API, with what all of its endpoints do added to each app's views."""

from importlib import import_module

from django.urls import URLPattern
from rest_framework.views import APIView

from annotation.rest.paths import path
from annotation.rest.views import StrictView

APPS = ("accounts", "projects", "jobs", "costs", "datasets", "learning", "glyphs", "work", "reports")


def routes() -> list[URLPattern]:
    return [
        _route(str(plain.pattern), plain.callback.view_class)
        for app in APPS
        for plain in import_module(f"annotation.{app}.urls").urlpatterns
    ]


def _route(address: str, view: type[APIView]) -> URLPattern:
    # The API's description takes an operation's id and tag from these names.
    extended: type[APIView] = type(view.__name__, (StrictView, view), {"__module__": view.__module__})
    return path(f"api/{address}", extended.as_view())
