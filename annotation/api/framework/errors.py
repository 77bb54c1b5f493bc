"""Every error is {"detail": a sentence, "code": a word for programs}, plus "fields" for bad input."""

import errno
import logging
from collections.abc import Iterator
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.errors import Conflict, RateLimited
from mlcore.messages import InputError

logger = logging.getLogger(__name__)


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn an exception into an error response, or return None to let it become a 500."""
    if isinstance(error, Conflict):
        return Response({"detail": str(error), "code": error.code}, status=409)
    if isinstance(error, InputError):
        return Response({"detail": str(error), "code": "invalid"}, status=400)
    if isinstance(error, OperationalError | InterfaceError | BotoCoreError | ClientError) or (
        isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    ):
        logger.error("A request is put off: %s", error)
        detail = _(
            "The server can't reach its database or file store, or is out of disk space. "
            "Try again; its log has the cause."
        )
        return Response({"detail": detail, "code": "unavailable"}, status=503, headers={"Retry-After": "5"})
    if isinstance(error, FileNotFoundError):
        logger.error("A stored file is missing: %s", error, exc_info=error)
        detail = _("A stored file is missing. The server's log names it, and a backup may have it.")
        return Response({"detail": detail, "code": "file_missing"}, status=404)
    if isinstance(error, RateLimited):
        error = exceptions.Throttled(error.wait)
    if isinstance(error, Http404 | ObjectDoesNotExist):
        error = exceptions.NotFound(_("It does not exist, or you don't have access to it."))
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        fields = dict(_flatten(error.detail, ""))
        detail = " ".join(f"{field}: {text}" if field else text for field, text in list(fields.items())[:5])
        response.data = {"detail": detail, "code": "invalid", "fields": fields}
    elif response and isinstance(error, exceptions.APIException):
        response.data = {"detail": str(error.detail), "code": error.get_codes()}
    return response


def _flatten(detail: Any, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, field if key == "non_field_errors" else f"{field}.{key}".lstrip("."))
    elif any(isinstance(item, dict | list) for item in detail):
        yield from _flatten(dict(enumerate(detail)), field)
    elif detail:
        yield field, " ".join(detail)
