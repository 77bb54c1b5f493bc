"""A photo's pixels: its served copy, thumbnails, crops and its original."""

import mimetypes
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, query
from annotation.api.labels import PointsField
from annotation.images import files, visibility
from annotation.images.links import photo_url
from annotation.images.models import Image
from annotation.projects.models import Role
from annotation.reports.assignments import may_see, undoable_covers
from mlcore.copies import thumbnail
from mlcore.messages import InputError

THUMBNAIL_SIDE = 360
CROP_SIDE = 480


class PhotoSerializer(Serializer):
    key = serializers.CharField()
    url = serializers.SerializerMethodField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()

    def get_url(self, image: Image) -> str:
        return photo_url(image, "file")


class OwnCoverSerializer(Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(["face", "plate"])
    points = PointsField()


class CurrentPhotoSerializer(PhotoSerializer):
    own_covers = serializers.SerializerMethodField(help_text="The caller's blurs that they may still undo.")

    @extend_schema_field(OwnCoverSerializer(many=True))
    def get_own_covers(self, _image: Image) -> Any:
        return OwnCoverSerializer(self.context["own_covers"], many=True).data


class WindowSerializer(Serializer):
    x = serializers.IntegerField(min_value=0)
    y = serializers.IntegerField(min_value=0)
    width = serializers.IntegerField(min_value=1)
    height = serializers.IntegerField(min_value=1)


def visible_image(request: Request, key: str) -> Image:
    image = Image.objects.get(key=key)
    if not may_see(caller(request), require(request, image.project_id, Role.ANNOTATOR), image):
        raise Http404
    return image


def current_photo(request: Request, image: Image) -> Response:
    own = {"own_covers": undoable_covers(caller(request), image)}
    return Response(CurrentPhotoSerializer(image, context=own).data)


def _photo_response(
    request: Request, image: Image, shrink: Callable[[bytes], bytes] | None = None
) -> HttpResponse:
    """Return the photo, or a JPEG made of it. A browser may cache it, but must revalidate each time."""
    path = visibility.path_for_admin(image)
    etag = quote_etag(PurePath(path).stem)
    response = get_conditional_response(request, etag=etag)
    if response is None:
        data = files.read(path)
        kind = "image/jpeg" if shrink else mimetypes.guess_type(path)[0]
        response = HttpResponse(shrink(data) if shrink else data, content_type=kind)
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response


def image_for_admin(request: Request, key: str) -> Image:
    image = Image.objects.get(key=key)
    require(request, image.project_id, Role.ADMIN)
    return image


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
        return _photo_response(request, visible_image(request, key))


class ThumbnailView(APIView):
    @extend_schema(summary="A small copy of the photo", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, key: str) -> HttpResponse:
        return _photo_response(
            request, visible_image(request, key), lambda data: thumbnail(data, THUMBNAIL_SIDE)
        )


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
            raise InputError(_("The requested region extends outside the photo."))
        return _photo_response(request, image, lambda data: thumbnail(data, CROP_SIDE, box))


class UnblurredView(APIView):
    @extend_schema(
        summary="The upright photo without its blurs, to judge them by (admin)",
        responses={(200, "image/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, key: str) -> FileResponse:
        file = default_storage.open(str(image_for_admin(request, key).unblurred))
        return FileResponse(file, headers={"Cache-Control": "no-store"})


class OriginalView(APIView):
    @extend_schema(
        summary="The file as it was uploaded, with its faces and metadata (admin)",
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, key: str) -> FileResponse:
        image = image_for_admin(request, key)
        file = default_storage.open(str(image.original))
        options = {"content_type": "application/octet-stream", "headers": {"Cache-Control": "no-store"}}
        return FileResponse(file, as_attachment=True, filename=image.name, **options)
