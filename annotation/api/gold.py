"""Gold labels."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import PageQuerySerializer, body, page, page_serializer
from annotation.api.images import CountSerializer, ImagesSerializer
from annotation.api.quality import ScoreSerializer
from annotation.api.tasks import ChoiceSerializer
from annotation.labeling.models import Kind
from annotation.projects.models import Role
from annotation.reports import quality
from annotation.review.services import gold


class GoldSerializer(ScoreSerializer):
    image = serializers.IntegerField()
    name = serializers.CharField()
    thumbnail = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    answers = serializers.IntegerField()


class RetirementSerializer(ImagesSerializer):
    kind = serializers.ChoiceField(Kind.choices)


class GoldView(APIView):
    @extend_schema(
        summary="Gold labels, and how people do on them (admin)",
        parameters=[PageQuerySerializer],
        responses=page_serializer(GoldSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        labels = project_for(request, project_id, Role.ADMIN).accepted_labels.filter(gold=True)
        return Response(page(labels.select_related("image"), request, quality.gold_rows))


class AddGoldView(APIView):
    @extend_schema(
        summary="Make accepted labels gold (admin)",
        description="A random choice takes labels that a reviewer has seen first.",
        request=ChoiceSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(ChoiceSerializer, request)
        image_ids = (
            gold.choose(project, asked["kind"], asked["count"]) if "count" in asked else asked["images"]
        )
        count = gold.mark(
            project=project, by=caller(request), kind=asked["kind"], image_ids=image_ids, gold=True
        )
        return Response({"count": count})


class RetireGoldView(APIView):
    @extend_schema(
        summary="Test nobody against these labels any more (admin)",
        request=RetirementSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(RetirementSerializer, request)
        count = gold.mark(
            project=project, by=caller(request), kind=asked["kind"], image_ids=asked["images"], gold=False
        )
        return Response({"count": count})
