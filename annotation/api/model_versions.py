"""Training runs, model versions and pre-fill."""

from typing import IO

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.framework.json import Parser
from annotation.api.imports import BoundedMultiPartParser
from annotation.api.jobs import JobSerializer
from annotation.api.model_comparisons import ComparisonSerializer, ScoresSerializer
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.learning import selectors, services
from annotation.learning.models import ModelVersion, Verdict
from annotation.projects.models import Role
from mlcore.networks.registry import NETWORKS, PRESETS


class TrainingSerializer(Serializer):
    minutes = serializers.FloatField(
        min_value=services.MIN_MINUTES, max_value=services.MAX_MINUTES, default=10
    )
    network = serializers.ChoiceField(NETWORKS, default=NETWORKS[0])
    unreviewed = serializers.BooleanField(
        default=False, help_text="Also learn from labels that await review."
    )
    fresh = serializers.BooleanField(default=False, help_text="Go on from no earlier version.")
    steps = serializers.IntegerField(
        min_value=services.MIN_STEPS,
        max_value=services.MAX_STEPS,
        required=False,
        help_text="Make so many steps, however many minutes they take.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=services.MAX_SEED, required=False)
    preset = serializers.ChoiceField(
        PRESETS["csvt"],
        required=False,
        help_text="By default that of the model to go on from; else paper with a GPU, and small without.",
    )
    pretraining = serializers.FloatField(
        min_value=0,
        max_value=services.MAX_PRETRAINING,
        required=False,
        help_text="The share for generated signs: by default 0.6 of a first run, and none of a later one.",
    )
    words = serializers.FileField(required=False, help_text="A text file for generated signs to draw on.")

    def validate_words(self, file: IO[bytes]) -> str:
        return services.read_word_list(file)


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    active = serializers.BooleanField()
    val_scores = ScoresSerializer()
    test_scores = ScoresSerializer(allow_null=True)
    rival_scores = ScoresSerializer()
    comparison = ComparisonSerializer(
        allow_null=True, help_text="With its rival. Null if an earlier release trained it."
    )
    verdict = serializers.ChoiceField(
        Verdict.choices, allow_blank=True, help_text="Blank if it has no `comparison`."
    )
    test_prefilled = serializers.IntegerField(help_text="Test labels that began as a model's suggestions.")

    class Meta:
        model = ModelVersion
        exclude = ["id", "project", "folder"]
        read_only_fields = [
            "preset",
            "copied_from",
            "rival_preset",
            "weights_of",
            "match_recall",
            "match_precision",
        ]


class TrainingView(APIView):
    parser_classes = [Parser, BoundedMultiPartParser]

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
        versions = selectors.versions(project_for(request, project_id, Role.ADMIN))
        return Response(ModelVersionSerializer(versions, many=True).data)


class ModelView(APIView):
    @extend_schema(summary="Delete a version that is not active (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, number: int) -> Response:
        services.delete_version(
            project=project_for(request, project_id, Role.ADMIN), number=number, by=caller(request)
        )
        return Response(status=204)


class PrefillView(APIView):
    @extend_schema(
        summary="Pre-fill what lacks a current suggestion (admin)", request=None, responses={202: None}
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind=JobKind.PREFILL)
        return Response(status=202)


class ActivateView(APIView):
    @extend_schema(
        summary="Pre-fill with this version from now on; 0 is the pretrained model (admin)",
        request=None,
        responses={204: None},
    )
    def post(self, request: Request, project_id: int, number: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.activate(
            project=project, version=selectors.version_numbered(project, number), by=caller(request)
        )
        return Response(status=204)


class ModelDownloadView(APIView):
    @extend_schema(
        summary="A version's ONNX files and character list (admin)",
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, project_id: int, number: int) -> FileResponse:
        version = project_for(request, project_id, Role.ADMIN).model_versions.get(number=number)
        return FileResponse(selectors.model_zip(version), as_attachment=True, filename=f"model-{number}.zip")
