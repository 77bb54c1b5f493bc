"""Endpoints for releases and exports."""

import re
from typing import Any

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.datasets import archives, entries, releases
from annotation.jobs.api import JobSerializer, job_for
from annotation.jobs.models import JobState
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.rest.bodies import Shape, body
from annotation.rest.errors import Conflict
from mlcore.formats.exports import FORMATS


class ExportOptionsSerializer(Shape):
    format = serializers.ChoiceField(FORMATS, default="lsvt")
    release = serializers.CharField(
        required=False, max_length=100, help_text="By default, the labels as they are."
    )
    unreviewed = serializers.BooleanField(default=False, help_text="Also take labels that await review.")
    labels_only = serializers.BooleanField(default=False, help_text="Leave the photos out.")
    matches = serializers.BooleanField(
        default=False, help_text="Also the model's unconfirmed boxes, marked so."
    )


class ChangeSerializer(Shape):
    name = serializers.CharField(allow_blank=True, help_text="Empty if the photo is erased.")
    change = serializers.ChoiceField(["blurred", "erased"])


class ReleaseSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=100)
    card = serializers.DictField(read_only=True, help_text="See docs/data.md.")
    changes = ChangeSerializer(many=True, read_only=True, help_text="What privacy has overruled since.")


class ReleasesView(APIView):
    @extend_schema(summary="Releases, newest first (admin)", responses=ReleaseSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        made = (
            project_for(request, project_id, Role.ADMIN).releases.filter(card__isnull=False).order_by("-pk")
        )
        shown: list[dict[str, Any]] = [
            {"id": one.pk, "name": one.name, "card": one.card, "changes": entries.changes(one)}
            for one in made
        ]
        return Response(shown)

    @extend_schema(
        summary="Freeze the accepted labels under a name (admin)",
        request=ReleaseSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = releases.start(project=project, by=caller(request), **body(ReleaseSerializer, request))
        return Response(JobSerializer(job).data, status=202)


class ReleaseView(APIView):
    @extend_schema(summary="Delete a release and its stored exports (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, release_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        releases.delete(project=project, by=caller(request), release_id=release_id)
        return Response(status=204)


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
            raise Conflict("outdated", _("A photo has been blurred further or erased since. Export again."))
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
