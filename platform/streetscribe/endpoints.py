"""The routes of the API, with what all of its endpoints do added to each app's views."""

import re
from importlib import import_module

from django.urls import URLPattern
from rest_framework.views import APIView

from annotation.accounts.idempotency import IdempotentView
from annotation.rest.paths import path
from annotation.rest.views import StrictView

APPS = ("accounts", "projects", "jobs", "costs", "datasets", "learning", "glyphs", "work", "reports")

UNKEYED = (
    # Work is safe to repeat by itself, and too frequent for more queries.
    r"(leases|review-items)/.*",
    r"projects/<id:project_id>/(claim|review)",
    # Files and blurs are known by their content, and a search changes nothing. All are too slow for a lock.
    r"uploads/<id:upload_id>/files",
    r"projects/<id:project_id>/(contributions|fonts|shape-search)",
    r"photos/.*",
    # These answer with a cookie or hash a password, and their caller may be nobody yet.
    r"session|password|email|resets(/.*)?|join/.*",
)
"""The routes that ignore an `Idempotency-Key`. Every other write is carried out once for each key."""


def routes() -> list[URLPattern]:
    return [
        _route(str(plain.pattern), plain.callback.view_class)
        for app in APPS
        for plain in import_module(f"annotation.{app}.urls").urlpatterns
    ]


def _route(address: str, view: type[APIView]) -> URLPattern:
    unkeyed = any(re.fullmatch(pattern, address) for pattern in UNKEYED)
    bases = (StrictView, view) if unkeyed else (IdempotentView, StrictView, view)
    # The API's description takes an operation's id and tag from these names.
    extended: type[APIView] = type(view.__name__, bases, {"__module__": view.__module__})
    return path(f"api/{address}", extended.as_view())
