"""Releases."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.jobs import JobSerializer
from annotation.datasets import entries, releases
from annotation.projects.models import Role


class ChangeSerializer(Serializer):
    name = serializers.CharField(allow_blank=True, help_text="Empty if the photo is erased.")
    change = serializers.ChoiceField(["blurred", "erased"])


class ReleaseSerializer(Serializer):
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
