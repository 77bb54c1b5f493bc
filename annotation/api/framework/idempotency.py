"""Making a write safe to repeat: a request with an `Idempotency-Key` is carried out at most once.

The key is stored in the same transaction as the write, so after a crash there is either both or neither.
A repeat that arrives meanwhile waits for that transaction, and then gets its answer.
"""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import orjson
from cryptography.fernet import Fernet, InvalidToken
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.models import StoredAnswer
from annotation.api.framework.authentication import caller
from annotation.api.framework.json import Renderer
from annotation.errors import Conflict
from mlcore.messages import InputError

HEADER = "Idempotency-Key"
REPLAYED = "Idempotent-Replayed"
WRITES = ("POST", "PUT", "PATCH", "DELETE")
KEPT_FOR = timedelta(days=1)


class IdempotentView(APIView):
    """A view that carries out a write with an `Idempotency-Key` at most once."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = str(request.method)
        if method in WRITES and request.headers.get(HEADER) and hasattr(self, method.lower()):
            setattr(self, method.lower(), partial(_handle_once, getattr(self, method.lower())))


def _handle_once(handle: Callable[..., Response], request: Request, **route: Any) -> Response:
    key = f"{caller(request).pk} {request.headers[HEADER]}"
    # The body is read before the transaction begins, so that a slow sender holds no lock.
    fingerprint = _hmac("request", key, _canonical_request(request)).hex()
    StoredAnswer.objects.filter(expires_at__lte=(now := timezone.now())).delete()
    with transaction.atomic():
        stored, is_new = StoredAnswer.objects.get_or_create(
            key_hash=_hmac("key", key).hex(),
            defaults={"fingerprint": fingerprint, "expires_at": now + KEPT_FOR},
        )
        if not is_new:
            return _replay(stored, key, fingerprint)
        try:
            response = handle(request, **route)
        except (InputError, APIException) as error:
            if transaction.get_rollback():
                raise
            # A refusal frees the key, and keeps what the handler meant to commit before it refused.
            stored.delete()
            refusal = error
        else:
            answer = Renderer().render([response.status_code, response.data])
            stored.answer = _cipher(key).encrypt(answer)
            stored.save(update_fields=["answer"])
            return response
    raise refusal


def _replay(stored: StoredAnswer, key: str, fingerprint: str) -> Response:
    if stored.fingerprint != fingerprint:
        raise Conflict("key_reused", _("This Idempotency-Key was already used for another request."))
    try:
        status, data = orjson.loads(_cipher(key).decrypt(bytes(stored.answer)))
    except InvalidToken:  # An earlier version stored it.
        raise Conflict(
            "key_reused", _("This request was already carried out, but its answer is no longer kept.")
        ) from None
    return Response(data, status=status, headers={REPLAYED: "true"})


def _canonical_request(request: Request) -> bytes:
    """Return what the request asks for, whatever the order of its fields or the boundary of its form."""
    data = dict(request.data.lists()) if isinstance(request.data, QueryDict) else request.data
    try:
        return orjson.dumps([request.method, request.path, data], _file_hash, orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:  # It reads deeper nesting than it writes.
        raise InputError(_("The request is nested too deeply.")) from None


def _file_hash(file: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _hmac(purpose: str, key: str, more: bytes = b"") -> bytes:
    return salted_hmac(f"idempotency {purpose} {key}", more, algorithm="sha256").digest()


def _cipher(key: str) -> Fernet:
    """Return the cipher for the answer to a request with this key.

    An answer may hold a token or a link. The key is stored nowhere, so only its sender can read that again.
    """
    return Fernet(urlsafe_b64encode(_hmac("answer", key)))
