"""Endpoints that serve photos."""

import mimetypes
from collections.abc import Callable
from pathlib import PurePath

from django.http import Http404, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images import files, visibility
from annotation.images.models import Image
from annotation.projects.access import require
from annotation.projects.models import Role
from annotation.rest.bodies import query
from annotation.work.selectors import may_see, undoable_covers
from annotation.work.serializers import CurrentPhotoSerializer, WindowSerializer
from mlcore.copies import thumbnail
from mlcore.messages import InputError

THUMBNAIL_SIDE = 360
CROP_SIDE = 480


def visible_image(request: Request, key: str) -> Image:
    image = Image.objects.get(key=key)
    if not may_see(caller(request), require(request, image.project_id, Role.ANNOTATOR), image):
        raise Http404
    return image


def current_photo(request: Request, image: Image) -> Response:
    own = {"own_covers": undoable_covers(caller(request), image)}
    return Response(CurrentPhotoSerializer(image, context=own).data)


def _picture(request: Request, image: Image, shrink: Callable[[bytes], bytes] | None = None) -> HttpResponse:
    """The photo, or a JPEG made of it. A browser may keep that, but must ask before it shows it again."""
    path = visibility.copy_for_admin(image)
    etag = quote_etag(PurePath(path).stem)
    response = get_conditional_response(request, etag=etag)
    if response is None:
        data = files.read(path)
        kind = "image/jpeg" if shrink else mimetypes.guess_type(path)[0]
        response = HttpResponse(shrink(data) if shrink else data, content_type=kind)
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response


class CurrentPhotoView(APIView):
    @extend_schema(
        summary="The photo's address as it is now; 404 if you may no longer see it",
        responses=CurrentPhotoSerializer,
    )
    def get(self, request: Request, key: str) -> Response:
        return current_photo(request, visible_image(request, key))


class PhotoView(APIView):
    @extend_schema(
        summary="The photo: upright, blurred and without metadata",
        responses={(200, "image/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, key: str) -> HttpResponse:
        return _picture(request, visible_image(request, key))


class ThumbnailView(APIView):
    @extend_schema(summary="A small copy of the photo", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, key: str) -> HttpResponse:
        return _picture(request, visible_image(request, key), lambda data: thumbnail(data, THUMBNAIL_SIDE))


class CropView(APIView):
    @extend_schema(
        summary="A part of the photo, at most 480 pixels a side",
        parameters=[WindowSerializer],
        responses={(200, "image/jpeg"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, key: str) -> HttpResponse:
        image, window = visible_image(request, key), query(WindowSerializer, request)
        box = (window["x"], window["y"], window["x"] + window["width"], window["y"] + window["height"])
        if box[2] > image.width or box[3] > image.height:
            raise InputError(_("That part reaches outside the photo."))
        return _picture(request, image, lambda data: thumbnail(data, CROP_SIDE, box))
