"""Blurs by hand, an admin's decisions on them, and the photos that wait to be blurred."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import PageQuerySerializer, Serializer, body, page, page_serializer
from annotation.api.images import CountSerializer, ImagesSerializer
from annotation.api.labels import PointsField
from annotation.api.photos import (
    CurrentPhotoSerializer,
    OwnCoverSerializer,
    PhotoSerializer,
    current_photo,
    image_for_admin,
    visible_image,
)
from annotation.images.models import Image
from annotation.privacy import anonymity, covers
from annotation.projects.models import Role
from annotation.reports.assignments import undoable_covers
from mlcore.privacy.covers import Cover


class NewCoverSerializer(Serializer):
    kind = serializers.ChoiceField(["face", "plate"], default="face")
    points = PointsField()


class KeptCoversSerializer(Serializer):
    covers = serializers.ListField(child=serializers.CharField(max_length=24), max_length=10_000)


class BlurReviewSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    photo = PhotoSerializer(source="*")
    covers = serializers.SerializerMethodField(help_text="The ids of the blurs that no admin has confirmed.")

    def get_covers(self, image: Image) -> list[str]:
        return [cover["id"] for cover in covers.unconfirmed(image)]


class CoversView(APIView):
    @extend_schema(
        summary="Blur a face or a plate that was missed, in a photo that you were given",
        request=NewCoverSerializer,
        responses=CurrentPhotoSerializer,
    )
    def post(self, request: Request, key: str) -> Response:
        image, cover = (
            visible_image(request, key),
            Cover(**body(NewCoverSerializer, request, shown_as=OwnCoverSerializer)),
        )
        return current_photo(request, covers.add(image_id=image.pk, by=caller(request), cover=cover))


class CoverView(APIView):
    @extend_schema(summary="Undo a blur (admin, or its author within the task)", responses={204: None})
    def delete(self, request: Request, key: str, cover: str) -> Response:
        image, by = Image.objects.get(key=key), caller(request)
        own = any(one["id"] == cover for one in undoable_covers(by, image))
        require(request, image.project_id, Role.ANNOTATOR if own else Role.ADMIN)
        covers.remove(image_id=image.pk, by=by, cover_id=cover)
        return Response(status=204)


class KeptCoversView(APIView):
    @extend_schema(
        summary="Confirm blurs that others have made (admin)",
        request=KeptCoversSerializer,
        responses={204: None},
    )
    def post(self, request: Request, key: str) -> Response:
        image, cover_ids = image_for_admin(request, key), body(KeptCoversSerializer, request)["covers"]
        covers.keep(image_id=image.pk, by=caller(request), cover_ids=cover_ids)
        return Response(status=204)


class BlurReviewsView(APIView):
    @extend_schema(
        summary="Photos in which somebody's blurs hide text or much of the picture (admin)",
        parameters=[PageQuerySerializer],
        responses=page_serializer(BlurReviewSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        doubted = project_for(request, project_id, Role.ADMIN).images.filter(covers_to_review=True)
        return Response(page(doubted, request, lambda rows: BlurReviewSerializer(rows, many=True).data))


class BlurringView(APIView):
    @extend_schema(
        summary="Try again to blur the photos that wait (admin)", request=None, responses={202: None}
    )
    def post(self, request: Request, project_id: int) -> Response:
        anonymity.retry_blurring(project_for(request, project_id, Role.ADMIN))
        return Response(status=202)

    @extend_schema(
        summary="Declare the photos that wait anonymous as they are (admin)", responses=CountSerializer
    )
    def delete(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response({"count": anonymity.declare_all_anonymous(project=project, by=caller(request))})


class BlurView(APIView):
    @extend_schema(
        summary="Blur photos that were declared anonymous after all (admin)",
        request=ImagesSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        image_ids = body(ImagesSerializer, request)["images"]
        return Response(
            {"count": anonymity.revoke_declaration(project=project, by=caller(request), image_ids=image_ids)}
        )
