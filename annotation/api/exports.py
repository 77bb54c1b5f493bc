"""Exports, and statistics of the labels that they hold."""

import re

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.jobs import JobSerializer, job_for
from annotation.datasets import archives, releases
from annotation.errors import Conflict
from annotation.images.models import Split
from annotation.jobs.models import JobState
from annotation.labeling.models import Kind
from annotation.projects.models import Role
from annotation.reports import statistics
from mlcore.formats.exports import FORMATS


class ExportOptionsSerializer(Serializer):
    format = serializers.ChoiceField(FORMATS, default="lsvt")
    release = serializers.CharField(
        required=False, max_length=100, help_text="By default, the labels as they are."
    )
    unreviewed = serializers.BooleanField(default=False, help_text="Also take labels that await review.")
    labels_only = serializers.BooleanField(default=False, help_text="Leave the photos out.")
    columns = serializers.BooleanField(default=False, help_text="Also the photos' further columns, as CSV.")
    matches = serializers.BooleanField(
        default=False, help_text="Also the model's unconfirmed boxes, marked so."
    )


class StatisticsRowSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    split = serializers.ChoiceField(Split.choices, allow_null=True)
    images = serializers.IntegerField()
    horizontal = serializers.IntegerField()
    vertical = serializers.IntegerField()
    curved = serializers.IntegerField()
    illegible = serializers.IntegerField()
    characters = serializers.IntegerField(help_text="Letters and digits.")
    chinese = serializers.IntegerField()


class FrequencySerializer(Serializer):
    character = serializers.CharField()
    count = serializers.IntegerField()


class StatisticsSerializer(Serializer):
    rows = StatisticsRowSerializer(many=True)
    images = serializers.IntegerField(help_text="One with both kinds of label is in two rows, and once here.")
    distinct = serializers.IntegerField()
    rare = serializers.IntegerField(help_text="Characters that occur fewer than five times.")
    frequencies = FrequencySerializer(
        many=True, help_text="All, the most frequent first, with case and width folded."
    )


class ExportsView(APIView):
    @extend_schema(
        summary="Export the data set (admin)", request=ExportOptionsSerializer, responses={202: JobSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = releases.start_export(
            project=project, by=caller(request), **body(ExportOptionsSerializer, request)
        )
        return Response(JobSerializer(job).data, status=202)


class DownloadView(APIView):
    @extend_schema(
        summary="Download an export (admin)", responses={(200, "application/zip"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, job_id: int) -> FileResponse:
        job = job_for(request, job_id)
        if job.kind == "export" and archives.is_outdated(job):
            raise Conflict(
                "outdated",
                _("A photo has been blurred further or erased since this export was made. Export again."),
            )
        if (
            job.state != JobState.DONE
            or not job.report.get("downloadable")
            or not default_storage.exists(archives.path_of(job))
        ):
            raise Http404
        name = f"{job.project.name} {job.report.get('release', job.pk)} {job.report['format']}"
        return FileResponse(
            default_storage.open(archives.path_of(job)),
            as_attachment=True,
            filename=re.sub(r"\W+", "-", name).strip("-") + ".zip",
        )


class StatisticsView(APIView):
    @extend_schema(
        summary="Lines by direction, characters and their frequencies (admin)",
        responses=StatisticsSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(statistics.statistics(project_for(request, project_id, Role.ADMIN)))
