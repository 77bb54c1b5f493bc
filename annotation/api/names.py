"""A project's known names: the admins' list, and completing what an annotator types."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.bodies import Serializer, query
from annotation.api.leases import own_lease
from annotation.names import lookup

MAX_TYPED = 200


class TypedSerializer(Serializer):
    text = serializers.CharField(max_length=MAX_TYPED, help_text="What has been typed so far.")


class CompletionsSerializer(Serializer):
    names = serializers.ListField(child=serializers.CharField())


class CompletionsView(APIView):
    @extend_schema(
        summary="Complete typed text from the known names",
        description="At most eight: those that begin with the text, then those that contain it. "
        "A lease that has ended gets none.",
        parameters=[TypedSerializer],
        responses=CompletionsSerializer,
    )
    def get(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        typed = query(TypedSerializer, request)["text"]
        return Response({"names": [] if lease.ended_at else lookup.complete(lease.task.image, typed)})
