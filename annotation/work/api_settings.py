"""A project's settings, some of which reach into its review and its pay."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.projects import services as projects
from annotation.projects.access import project_for, require
from annotation.projects.api import ProjectSerializer, shown_to
from annotation.projects.models import Project, Role
from annotation.rest.bodies import body
from annotation.rest.errors import Conflict
from annotation.rest.unknown import errors_for
from annotation.work import services


class ProjectChangeSerializer(ProjectSerializer):
    expected = serializers.DictField(
        required=False,
        write_only=True,
        help_text="Settings as you last read them. If somebody has changed one since, nothing is saved.",
    )

    def validate_expected(self, expected: dict[str, Any]) -> dict[str, Any]:
        if unknown := errors_for(name for name in expected if name not in ProjectSerializer().fields):
            raise serializers.ValidationError(unknown)
        return expected


class ProjectView(APIView):
    @extend_schema(summary="A project and its settings", responses=ProjectSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        return Response(shown_to(Project.objects.get(pk=project_id), role))

    @extend_schema(
        summary="Change settings (admin)", request=ProjectChangeSerializer, responses=ProjectSerializer
    )
    def patch(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        changes = body(ProjectChangeSerializer, request, partial=True)
        with transaction.atomic():
            # A new time zone needs the people's locks too, and those come before the project's.
            (projects.lock_all_work if "time_zone" in changes else projects.lock)(project)
            project.refresh_from_db()
            _refuse_if_changed(project, changes.pop("expected", {}), changes)
            services.change_project(project=project, by=caller(request), **changes)
        return Response(shown_to(project, Role.ADMIN))


def _refuse_if_changed(project: Project, expected: dict[str, Any], changes: dict[str, Any]) -> None:
    """A setting that already has the value asked for is no conflict, so the request may be repeated."""
    shown = shown_to(project, Role.ADMIN)
    done = {name for name, value in changes.items() if getattr(project, name) == value}
    if changed := [name for name, value in expected.items() if shown[name] != value and name not in done]:
        message = _("Somebody has changed these settings meanwhile, so nothing was saved: %(names)s.")
        raise Conflict("changed", message % {"names": ", ".join(changed)})
