from functools import partial

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.datasets.api_in import BoundedMultiPartParser
from annotation.jobs import services as jobs
from annotation.jobs.api import JobSerializer
from annotation.learning import mistakes, selectors, services
from annotation.learning.serializers import (
    MistakesQuerySerializer,
    MistakesSerializer,
    ModelVersionSerializer,
    SelectionSerializer,
    TrainingSerializer,
)
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.rest.bodies import body, page, page_shape
from annotation.rest.json import Parser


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


class PrefillView(APIView):
    @extend_schema(
        summary="Pre-fill what lacks a current suggestion (admin)", request=None, responses={202: None}
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind="prefill")
        return Response(status=202)


class ScoringView(APIView):
    @extend_schema(
        summary="Score the images that lack a full label, and order the queue (admin)",
        request=None,
        responses={202: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind="score")
        return Response(status=202)


class SelectionView(APIView):
    @extend_schema(
        summary="Create so many tasks or hours, on the images that teach the model most (admin)",
        request=SelectionSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = services.start_selection(
            project=project, by=caller(request), **body(SelectionSerializer, request)
        )
        return Response(JobSerializer(job).data, status=202)


class ScreeningView(APIView):
    @extend_schema(
        summary="Have the model look accepted full labels over for the suspicious queue (admin)",
        request=None,
        responses={202: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind="screen")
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
        return FileResponse(selectors.archive_of(version), as_attachment=True, filename=f"model-{number}.zip")


class MistakesView(APIView):
    @extend_schema(
        summary="A version's readings of the val images, against their labels (admin)",
        parameters=[MistakesQuerySerializer],
        responses=page_shape(MistakesSerializer),
    )
    def get(self, request: Request, project_id: int, number: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        show = partial(mistakes.on_images, selectors.folder_of(selectors.version_numbered(project, number)))
        return Response(page(selectors.val_labels(project), request, show, MistakesQuerySerializer))
