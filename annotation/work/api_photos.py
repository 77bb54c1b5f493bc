"""Endpoints that serve photos."""

import mimetypes

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images import files
from annotation.images.models import Image
from annotation.projects.access import require
from annotation.projects.models import Role
from annotation.rest.bodies import query
from annotation.work.selectors import may_see
from annotation.work.serializers import WindowSerializer
from mlcore.copies import thumbnail
from mlcore.messages import InputError

THUMBNAIL_SIDE = 360
CROP_SIDE = 480
# Varying by cookie keeps one person's photos from the next who signs in at the same browser.
CACHING = {"Cache-Control": "private, max-age=86400, immutable", "Vary": "Cookie, Authorization"}


def visible_image(request: Request, key: str) -> Image:
    image = Image.objects.get(key=key)
    if not may_see(caller(request), require(request, image.project_id, Role.ANNOTATOR), image):
        raise Http404
    return image


def _shown(image: Image) -> str:
    """Only an admin can reach a photo that waits to be blurred."""
    return str(image.served or image.unblurred)


class PhotoView(APIView):
    @extend_schema(
        summary="The photo: upright, blurred and without metadata",
        responses={(200, "image/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, key: str) -> HttpResponse:
        path = _shown(visible_image(request, key))
        return HttpResponse(files.read(path), content_type=mimetypes.guess_type(path)[0], headers=CACHING)


class ThumbnailView(APIView):
    @extend_schema(summary="A small copy of the photo", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, key: str) -> HttpResponse:
        photo = files.read(_shown(visible_image(request, key)))
        return HttpResponse(thumbnail(photo, THUMBNAIL_SIDE), content_type="image/jpeg", headers=CACHING)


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
        part = thumbnail(files.read(_shown(image)), CROP_SIDE, box)
        return HttpResponse(part, content_type="image/jpeg", headers=CACHING)
