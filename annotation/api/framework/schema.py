"""The OpenAPI description of an endpoint."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="A sentence, in the language of Accept-Language.")
    code = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # A serializer has an attribute of its own by this name.
        by_field = serializers.DictField(child=serializers.CharField(), required=False)
        return super().get_fields() | {"fields": by_field}


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__.removesuffix('View')}"

    def get_description(self, *_where: str) -> str:
        """Return no default description: the docstrings of a view's bases are not about the operation."""
        return ""

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.split(".")[-1]]

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        error = {"schema": self.resolve_serializer(ErrorSerializer(), "response").ref}
        return dict(super()._get_response_bodies(direction)) | {
            "default": {"description": "An error.", "content": {"application/json": error}}
        }
