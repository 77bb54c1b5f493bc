"""Error rates, people's accuracy, and screening by the model."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.bodies import Serializer, query
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.labeling.models import Kind
from annotation.projects.models import Pause, Project, Role
from annotation.reports import quality


class ErrorRateSerializer(Serializer):
    rate = serializers.FloatField(help_text="The share of the units that is wrong.")
    low = serializers.FloatField(help_text="Of its 95% interval.")
    high = serializers.FloatField()
    units = serializers.IntegerField()


class KindErrorRateSerializer(ErrorRateSerializer):
    kind = serializers.ChoiceField(Kind.choices)


class OpinionsSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField()
    conflicts = serializers.IntegerField(help_text="Images on which the two differ.")
    lines = serializers.IntegerField()
    differing = serializers.IntegerField()


class ScoreSerializer(Serializer):
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()


class PersonQualitySerializer(Serializer):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    paused = serializers.ChoiceField(Pause.choices, allow_blank=True)
    checks = ScoreSerializer()
    gold = ScoreSerializer()
    prefill_errors = ScoreSerializer(
        help_text="`units` are the errors in their gold tasks' pre-fill, and `wrong` those let through."
    )
    opinions = ScoreSerializer()


class QualitySerializer(Serializer):
    error_rate = ErrorRateSerializer(allow_null=True, help_text="Of all labels that checks have accepted.")
    kinds = KindErrorRateSerializer(many=True)
    uncovered_labels = serializers.IntegerField(help_text="Accepted without review: imported, or made alone.")
    opinions = OpinionsSerializer(many=True)
    people = PersonQualitySerializer(many=True)


class CheckSettingsSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = [
            "review_plan",
            "full_chunk_size",
            "weak_chunk_size",
            "sample_percent",
            "sample_floor",
            "pass_percent",
        ]


def _percentages(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), **options)


class PassCurveSerializer(Serializer):
    lines_per_image = serializers.FloatField()
    accuracy = _percentages(help_text="A chunk's true accuracy. The other lists say how often it passes.")
    full = _percentages(help_text="With independent errors.")
    full_clustered = _percentages(help_text="If each image is either all right or all wrong.")
    weak = _percentages()


class QualityView(APIView):
    @extend_schema(
        summary="The error rate of accepted labels, and each person's scores (admin)",
        responses=QualitySerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(quality.summary(project_for(request, project_id, Role.ADMIN)))


class PassCurveView(APIView):
    @extend_schema(
        summary="How often a chunk passes at each accuracy, under these or the saved settings (admin)",
        parameters=[CheckSettingsSerializer],
        responses=PassCurveSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        for name, value in query(CheckSettingsSerializer, request).items():
            setattr(project, name, value)
        return Response(quality.pass_curve(project))


class ScreeningView(APIView):
    @extend_schema(
        summary="Have the model look accepted full labels over for the suspicious queue (admin)",
        request=None,
        responses={202: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind=JobKind.SCREEN)
        return Response(status=202)
