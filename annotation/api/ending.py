"""Archiving and deleting a project."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require_site_admin
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.jobs import JobSerializer
from annotation.costs import pricing
from annotation.projects.models import Role
from annotation.workflows import archiving, deleting


class StakesSerializer(Serializer):
    photos = serializers.IntegerField()
    labels = serializers.IntegerField(help_text="Accepted ones.")
    releases = serializers.IntegerField()
    models = serializers.IntegerField()
    unpaid = serializers.DecimalField(16, 2, help_text="Earned since the last pay period was closed.")
    unpaid_seconds = serializers.FloatField(help_text="Worked since then, with or without a rate.")
    awaiting_review = serializers.IntegerField(help_text="People's labels that are not accepted yet.")
    has_unpaid_work = serializers.BooleanField()


class DeletionSerializer(Serializer):
    name = serializers.CharField(max_length=200, help_text="The project's, to confirm.")
    despite_unpaid = serializers.BooleanField(default=False)


class ArchiveView(APIView):
    @extend_schema(
        summary="Archive the project: read-only, and seen by admins alone (admin)",
        request=None,
        responses={204: None},
    )
    def put(self, request: Request, project_id: int) -> Response:
        archiving.archive(project=project_for(request, project_id, Role.ADMIN), by=caller(request))
        return Response(status=204)

    @extend_schema(summary="Take the project out of the archive (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int) -> Response:
        archiving.unarchive(project=project_for(request, project_id, Role.ADMIN), by=caller(request))
        return Response(status=204)


class DeletionView(APIView):
    @extend_schema(summary="What deleting the project would lose (admin)", responses=StakesSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        found = deleting.stakes(project_for(request, project_id, Role.ADMIN))
        further = {"unpaid": pricing.money(found.unpaid_cents), "has_unpaid_work": found.has_unpaid_work}
        return Response(StakesSerializer(asdict(found) | further).data)

    @extend_schema(
        summary="Delete the project and its files, for good (site admin)",
        description="The job goes with the project, so it answers 404 once it is done.",
        request=DeletionSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = deleting.start(
            project=project, by=require_site_admin(request), **body(DeletionSerializer, request)
        )
        return Response(JobSerializer(job).data, status=202)
