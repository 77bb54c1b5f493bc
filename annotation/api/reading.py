"""The model's reading of a box, a click or a stroke in the editor."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.bodies import Serializer, body
from annotation.api.labels import LineSerializer, PathField, PointsField
from annotation.api.leases import own_lease
from annotation.learning import live_reader
from mlcore.geometry import clamped, repair_polygon


class PointingSerializer(Serializer):
    box = PointsField(required=False, help_text="A polygon around a line.")
    stroke = PathField(required=False, help_text="Points along a line, or one point on it.")


class ReadingSerializer(Serializer):
    line = LineSerializer(allow_null=True, help_text="Null if the model reads nothing there.")


class ReadView(APIView):
    @extend_schema(
        summary="Read the line in a box, under a click or along a stroke",
        description="With neither `box` nor `stroke`, it only loads the model and the photo.",
        request=PointingSerializer,
        responses=ReadingSerializer,
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        image, asked = lease.task.image, body(PointingSerializer, request)
        pointer, line = live_reader.pointer(lease.project, image), None
        if "box" in asked:
            line = pointer.read_box(repair_polygon(asked["box"], image.width, image.height))
        elif "stroke" in asked:
            line = pointer.read_along(clamped(asked["stroke"], image.width, image.height))
        return Response({"line": line and line.to_json() | {"status": "suggested"}})
