"""The endpoint by which the editor asks the model about the open photo."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.learning import live
from annotation.rest.bodies import body
from annotation.work.api_labelling import own_lease
from annotation.work.serializers import PointingSerializer, ReadingSerializer
from mlcore.geometry import clamped, mend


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
        pointer, line = live.pointer(lease.project, image), None
        if "box" in asked:
            line = pointer.in_box(mend(asked["box"], image.width, image.height))
        elif "stroke" in asked:
            line = pointer.along(clamped(asked["stroke"], image.width, image.height))
        return Response({"line": line and line.to_json() | {"status": "suggested"}})
