"""The endpoints by which the editor asks about the open photo."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.glyphs import candidates, indexes
from annotation.glyphs.serializers import CandidatesSerializer, LookupSerializer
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


class LookupView(APIView):
    @extend_schema(
        summary="Find a character by its shape, in a box or a sketch",
        request=LookupSerializer,
        responses=CandidatesSerializer,
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease, found = own_lease(request, lease_id), []
        if (asked := body(LookupSerializer, request)).keys() & {"box", "strokes"}:
            crop = candidates.crop_of(asked, lease.task.image)
            found = candidates.candidates(lease.project, crop, any_rotation=asked["any_rotation"])
        else:
            indexes.for_lookup(lease.project)
        return Response({"candidates": found})
