"""The check of every request against its endpoint's description."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.api.framework.unknown import errors_for

CACHE_KEY = "v"
"""The cache-busting query parameter, which every endpoint accepts and ignores."""


@dataclass(frozen=True, slots=True)
class Declared:
    parameters: frozenset[str]
    has_body: bool


class StrictView(APIView):
    """Refuses a query parameter or a body that the handler's `extend_schema` doesn't declare.

    The fields of a declared body are checked when the handler reads it, by `bodies.body`.
    """

    _declared: ClassVar[dict[object, Declared]] = {}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = "get" if request.method == "HEAD" else str(request.method).lower()
        handler = getattr(type(self), method, None)
        if method not in self.http_method_names or not hasattr(handler, "kwargs"):
            return
        if handler not in self._declared:
            self._declared[handler] = self._declared_by(handler, method.upper())
        declared = self._declared[handler]
        unknown = [name for name in request.query_params if name not in declared.parameters]
        if request.method not in SAFE_METHODS and not declared.has_body and isinstance(request.data, Mapping):
            unknown += request.data
        if unknown:
            raise ValidationError(errors_for(unknown))

    def _declared_by(self, handler: Any, method: str) -> Declared:
        schema = handler.kwargs["schema"]()
        schema.view, schema.method = self, method
        names = {CACHE_KEY}
        for one in schema.get_override_parameters():
            names |= {one.name} if isinstance(one, OpenApiParameter) else set(one().fields)
        has_body = method in ("POST", "PUT", "PATCH") and schema.get_request_serializer() is not None
        return Declared(frozenset(names), has_body)
