"""Finding a character by its shape, and the fonts that it is compared with."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body
from annotation.api.imports import BoundedMultiPartParser
from annotation.api.labels import PathField, PointsField
from annotation.api.open_photos import open_photo
from annotation.api.photos import PhotoSerializer
from annotation.glyphs import candidates, character_shapes, fonts, indexes, search
from annotation.glyphs.models import Font
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.projects.models import Project, Role
from mlcore.glyphs import cells, lookup
from mlcore.glyphs.ink import Ink
from mlcore.messages import InputError

MAX_STROKES = 100
MAX_COORDINATE = 10**6


class DrawingSerializer(Serializer):
    box = PointsField(required=False, help_text="Around one character, clockwise from its top left.")
    strokes = serializers.ListField(
        child=PathField(),
        required=False,
        min_length=1,
        max_length=MAX_STROKES,
        help_text="A sketch, on any scale.",
    )

    def validate_strokes(self, strokes: list[Any]) -> list[Any]:
        if any(abs(value) > MAX_COORDINATE for stroke in strokes for point in stroke for value in point):
            raise serializers.ValidationError(_("A coordinate is out of range: the limit is one million."))
        return strokes


class LookupSerializer(DrawingSerializer):
    """A character to look up. With neither `box` nor `strokes`, it only checks that the index is built."""

    any_rotation = serializers.BooleanField(default=False, help_text="The character may be turned any way.")


class CandidateSerializer(Serializer):
    text = serializers.CharField()
    by_shape = serializers.BooleanField()
    by_model = serializers.BooleanField()


class CandidatesSerializer(Serializer):
    candidates = CandidateSerializer(many=True, help_text="The likeliest first; none if no shape was found.")


class FontSerializer(serializers.ModelSerializer[Font]):
    class Meta:
        model = Font
        fields = ["id", "name", "characters"]


class GlyphsSerializer(Serializer):
    fonts = FontSerializer(many=True, help_text="Those that were added.")
    entries = serializers.IntegerField(allow_null=True, help_text="Of the index; null until it is built.")
    unlettered = serializers.IntegerField(help_text="Accepted full labels that a search doesn't reach yet.")


class NewFontSerializer(Serializer):
    file = serializers.FileField()


class ShapeSearchSerializer(DrawingSerializer):
    character = serializers.CharField(required=False, max_length=1, help_text="Its shape in a plain font.")
    image = IdField(required=False, help_text="The one that `box` is in.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() not in ({"character"}, {"strokes"}, {"image", "box"}):
            raise serializers.ValidationError(_('Give "character", or "strokes", or "image" and "box".'))
        return attrs


class ShapeMatchSerializer(Serializer):
    image = serializers.IntegerField()
    name = serializers.CharField()
    photo = PhotoSerializer()
    points = PointsField()
    line = serializers.CharField(help_text="The text of the line that it stands in.")
    distance = serializers.FloatField()


class TypingSerializer(Serializer):
    typed = serializers.CharField()
    matches = ShapeMatchSerializer(many=True)


def _shape(project: Project, asked: dict[str, Any]) -> Ink:
    if "character" in asked:
        if (shape := cells.reference_glyph(asked["character"])) is None:
            raise InputError(_("The default font lacks that character. Sketch it instead."))
        return shape
    image = project.images.exclude(served="").get(pk=asked["image"]) if "image" in asked else None
    if not (readings := lookup.ink_hypotheses(indexes.for_lookup(project), candidates.crop_of(asked, image))):
        raise InputError(_("No shape found."))
    return readings[0].ink


class LookupView(APIView):
    @extend_schema(
        summary="Find a character by its shape, in a box or a sketch",
        request=LookupSerializer,
        responses=CandidatesSerializer,
    )
    def post(self, request: Request, **ids: int) -> Response:
        photo, found = open_photo(request, **ids), []
        if (asked := body(LookupSerializer, request)).keys() & {"box", "strokes"}:
            crop = candidates.crop_of(asked, photo.image)
            found = candidates.candidates(photo.project, crop, any_rotation=asked["any_rotation"])
        else:
            indexes.for_lookup(photo.project)
        return Response({"candidates": found})


class GlyphsView(APIView):
    @extend_schema(summary="The added fonts, and what is indexed (admin)", responses=GlyphsSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        index = indexes.load(added := list(project.fonts.order_by("pk")))
        state = {
            "fonts": added,
            "entries": index and len(index.texts),
            "unlettered": character_shapes.waiting(project).count(),
        }
        return Response(GlyphsSerializer(state).data)


class FontsView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(
        summary="Add a font to the index of characters (admin)",
        request=NewFontSerializer,
        responses={201: FontSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        font = fonts.add(project=project, by=caller(request), **body(NewFontSerializer, request))
        return Response(FontSerializer(font).data, status=201)


class FontView(APIView):
    @extend_schema(summary="Remove a font (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, font_id: int) -> Response:
        fonts.remove(
            font=project_for(request, project_id, Role.ADMIN).fonts.get(pk=font_id), by=caller(request)
        )
        return Response(status=204)


class LetteringView(APIView):
    @extend_schema(
        summary="Cut the characters out of new full labels, for searching (admin)",
        request=None,
        responses={202: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind=JobKind.LETTER)
        return Response(status=202)


class ShapeSearchView(APIView):
    @extend_schema(
        summary="Find a shape in the accepted labels, by what was typed for it (admin)",
        request=ShapeSearchSerializer,
        responses=TypingSerializer(many=True),
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response(search.find(project, _shape(project, body(ShapeSearchSerializer, request))))
