"""`<id:name>` in a route: a number small enough for any database to look up."""

from django.urls import path, register_converter
from django.urls.converters import IntConverter

__all__ = ["path"]


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"


register_converter(IdConverter, "id")
