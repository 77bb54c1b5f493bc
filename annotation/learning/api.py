from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.jobs import services as jobs
from annotation.jobs.api import JobSerializer
from annotation.learning import services
from annotation.learning.models import ModelVersion
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.rest.bodies import Shape, body
from mlcore.networks import NETWORKS


class ScoresSerializer(Shape):
    detection_precision = serializers.FloatField()
    detection_recall = serializers.FloatField()
    detection_f = serializers.FloatField()
    end_to_end_precision = serializers.FloatField()
    end_to_end_recall = serializers.FloatField()
    end_to_end_f = serializers.FloatField()
    aed = serializers.FloatField()
    one_minus_ned = serializers.FloatField()
    images = serializers.IntegerField()


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    active = serializers.BooleanField()
    val_scores = ScoresSerializer()
    test_scores = ScoresSerializer(allow_null=True)
    rival_scores = ScoresSerializer()

    class Meta:
        model = ModelVersion
        exclude = ["id", "project", "folder"]


class TrainingSerializer(Shape):
    minutes = serializers.FloatField(
        min_value=services.MIN_MINUTES, max_value=services.MAX_MINUTES, default=10
    )
    network = serializers.ChoiceField(NETWORKS, default=NETWORKS[0])
    unreviewed = serializers.BooleanField(
        default=False, help_text="Also learn from labels that await review."
    )


class TrainingView(APIView):
    @extend_schema(
        summary="Start a training run (admin)", request=TrainingSerializer, responses={202: JobSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = services.start_training(
            project=project, by=caller(request), **body(TrainingSerializer, request)
        )
        return Response(JobSerializer(job).data, status=202)


class ModelsView(APIView):
    @extend_schema(
        summary="Model versions, newest first (admin)", responses=ModelVersionSerializer(many=True)
    )
    def get(self, request: Request, project_id: int) -> Response:
        versions = project_for(request, project_id, Role.ADMIN).model_versions.order_by("-number")
        return Response(ModelVersionSerializer(versions, many=True).data)


class PrefillView(APIView):
    @extend_schema(
        summary="Pre-fill what lacks a current suggestion (admin)", request=None, responses={202: None}
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind="prefill")
        return Response(status=202)
