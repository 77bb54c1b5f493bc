"""Endpoints by which admins add fonts, and search the labels for a shape."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.datasets.api_in import BoundedMultiPartParser
from annotation.glyphs import candidates, fonts, indexes, lettering, search, serializers
from annotation.jobs import services as jobs
from annotation.projects.access import project_for
from annotation.projects.models import Project, Role
from annotation.rest.bodies import body
from mlcore.glyphs import cells, lookup
from mlcore.glyphs.ink import Ink
from mlcore.messages import InputError


class GlyphsView(APIView):
    @extend_schema(
        summary="The added fonts, and what is indexed (admin)", responses=serializers.GlyphsSerializer
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        index = indexes.stored(added := list(project.fonts.order_by("pk")))
        state = {
            "fonts": added,
            "entries": index and len(index.texts),
            "unlettered": lettering.waiting(project).count(),
        }
        return Response(serializers.GlyphsSerializer(state).data)


class FontsView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(
        summary="Add a font to the index of characters (admin)",
        request=serializers.NewFontSerializer,
        responses={201: serializers.FontSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        font = fonts.add(project=project, by=caller(request), **body(serializers.NewFontSerializer, request))
        return Response(serializers.FontSerializer(font).data, status=201)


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
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind="letter")
        return Response(status=202)


class ShapeSearchView(APIView):
    @extend_schema(
        summary="Find a shape in the accepted labels, by what was typed for it (admin)",
        request=serializers.ShapeSearchSerializer,
        responses=serializers.TypingSerializer(many=True),
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response(
            search.find(project, _shape(project, body(serializers.ShapeSearchSerializer, request)))
        )


def _shape(project: Project, asked: dict[str, Any]) -> Ink:
    if "character" in asked:
        if (shape := cells.printed(asked["character"])) is None:
            raise InputError(_("The plain font lacks that character. Sketch it instead."))
        return shape
    image = project.images.exclude(served="").get(pk=asked["image"]) if "image" in asked else None
    if not (readings := lookup.readings(indexes.for_lookup(project), candidates.crop_of(asked, image))):
        raise InputError(_("No shape found."))
    return readings[0].ink
