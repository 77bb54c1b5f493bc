"""A project's settings, some of which reach into its review and its pay."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.projects.access import project_for, require
from annotation.projects.api import ProjectSerializer, shown_to
from annotation.projects.models import Project, Role
from annotation.rest.bodies import body
from annotation.work import services


class ProjectView(APIView):
    @extend_schema(summary="A project and its settings", responses=ProjectSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        return Response(shown_to(Project.objects.get(pk=project_id), role))

    @extend_schema(summary="Change settings (admin)", request=ProjectSerializer, responses=ProjectSerializer)
    def patch(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        changes = body(ProjectSerializer, request, partial=True)
        services.change_project(project=project, by=caller(request), **changes)
        return Response(shown_to(project, Role.ADMIN))
