"""The model's reading of a box, a click or a stroke in the editor."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.bodies import Serializer, body
from annotation.api.labels import LineSerializer, PathField, PointsField
from annotation.api.open_photos import open_photo
from annotation.labeling import visible
from annotation.learning import live_reader
from annotation.names import lookup
from mlcore.geometry import clamped, repair_polygon
from mlcore.name_reading import offers_for
from mlcore.names.known import KnownNames

MAX_STROKES = 4


class PointingSerializer(Serializer):
    box = PointsField(required=False, help_text="A polygon around a line.")
    stroke = PathField(required=False, help_text="Points along a line, or one point on it.")


class ReadingSerializer(Serializer):
    line = LineSerializer(allow_null=True, help_text="Null if the model reads nothing there.")


class NamePromptSerializer(Serializer):
    strokes = serializers.ListField(
        child=PathField(),
        max_length=MAX_STROKES,
        required=False,
        help_text="One for each row of the name, or one point on it. If empty, the most prominent name.",
    )


class NameOfferSerializer(Serializer):
    text = serializers.CharField()
    mask = PointsField(help_text="A rough polygon around the name.")
    known = serializers.BooleanField(help_text="It is one of the project's known names.")


class NameOffersSerializer(Serializer):
    offers = NameOfferSerializer(many=True, help_text="The likeliest first.")


class ReadView(APIView):
    @extend_schema(
        summary="Read the line in a box, under a click or along a stroke",
        description="With neither `box` nor `stroke`, it only loads the model and the photo.",
        request=PointingSerializer,
        responses=ReadingSerializer,
    )
    def post(self, request: Request, **ids: int) -> Response:
        photo = open_photo(request, **ids)
        image, asked = photo.image, body(PointingSerializer, request)
        pointer, line = live_reader.pointer(photo.project, image, photo.task, warm_up=not asked), None
        if "box" in asked:
            line = pointer.read_box(repair_polygon(asked["box"], image.width, image.height))
        elif "stroke" in asked:
            line = pointer.read_along(clamped(asked["stroke"], image.width, image.height), photo.project.unit)
        return Response({"line": line and visible.suggested(line.to_json(), image.covers)})


class ReadNameView(APIView):
    @extend_schema(
        summary="Read the name under a tap or along strokes, and find the known names like it",
        description="Without `strokes`, it only loads the model and finds the photo's text.",
        request=NamePromptSerializer,
        responses=NameOffersSerializer,
    )
    def post(self, request: Request, **ids: int) -> Response:
        photo = open_photo(request, **ids)
        image, asked = photo.image, body(NamePromptSerializer, request)
        pointer, offers = live_reader.pointer(photo.project, image, photo.task, warm_up=not asked), []
        if asked:
            strokes = [clamped(stroke, image.width, image.height) for stroke in asked["strokes"]]
            # As with completing, the known names are only for somebody who holds a task.
            names = KnownNames([]) if photo.is_closed else lookup.known_for(image)
            offers = offers_for(pointer, strokes, names)
        else:
            pointer.detect()
        return Response({"offers": list(map(asdict, offers))})
