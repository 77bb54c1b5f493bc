"""Projects and their settings."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import body
from annotation.api.framework.unknown import errors_for
from annotation.errors import Conflict
from annotation.names import lookup
from annotation.projects import selectors, services
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from annotation.workflows import managing

FOR_ADMINS = (
    "budget",
    "budget_warning_percent",
    "gold_percent",
    "second_opinion_percent",
    "least_seconds",
    "most_skips",
    "unassisted_percent",
)
"""Settings that others aren't shown: the money, and the limits that they could work up to."""


class ProjectSerializer(serializers.ModelSerializer[Project]):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="The caller's.")

    class Meta:
        model = Project
        exclude = ["created_at", "picked_over_to", "fair_percent", "needs_unassisted_val"]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}

    def to_representation(self, instance: Project) -> dict[str, Any]:
        shown = super().to_representation(instance) | {"role": self.context["role"]}
        hidden = () if shown["role"] == Role.ADMIN else FOR_ADMINS
        return {name: value for name, value in shown.items() if name not in hidden}


class ProjectDetailSerializer(ProjectSerializer):
    has_names = serializers.BooleanField(read_only=True, help_text="Whether it may have known names.")


class ProjectChangeSerializer(ProjectDetailSerializer):
    expected = serializers.DictField(
        required=False,
        write_only=True,
        help_text="Settings as you last read them. If somebody has changed one since, nothing is saved.",
    )

    def validate_expected(self, expected: dict[str, Any]) -> dict[str, Any]:
        if unknown := errors_for(name for name in expected if name not in ProjectSerializer().fields):
            raise serializers.ValidationError(unknown)
        return expected


def shown_to(project: Project, role: Role) -> dict[str, Any]:
    return ProjectSerializer(project, context={"role": role}).data


def _refuse_if_changed(project: Project, expected: dict[str, Any], changes: dict[str, Any]) -> None:
    """Raise a Conflict if somebody has changed these settings since they were read.

    A setting that already has the value asked for is no conflict, so the request may be repeated.
    """
    shown = shown_to(project, Role.ADMIN)
    done = {name for name, value in changes.items() if getattr(project, name) == value}
    if changed := [name for name, value in expected.items() if shown[name] != value and name not in done]:
        message = _("Somebody has changed these settings meanwhile, so nothing was saved: %(names)s.")
        raise Conflict("changed", message % {"names": ", ".join(changed)})


class ProjectsView(APIView):
    @extend_schema(summary="Your projects", responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response([shown_to(*pair) for pair in selectors.projects_of(caller(request))])

    @extend_schema(
        summary="Create a project (site admin)", request=ProjectSerializer, responses={201: ProjectSerializer}
    )
    def post(self, request: Request) -> Response:
        if not caller(request).is_superuser:
            raise PermissionDenied(_("Only a site admin can create a project."))
        project = services.create_project(by=caller(request), **body(ProjectSerializer, request))
        return Response(shown_to(project, Role.ADMIN), status=201)


class ProjectView(APIView):
    @extend_schema(summary="A project and its settings", responses=ProjectDetailSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        shown = shown_to(Project.objects.get(pk=project_id), role)
        return Response(shown | {"has_names": lookup.has_names(project_id)})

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
            managing.change_project(project=project, by=caller(request), **changes)
        return Response(shown_to(project, Role.ADMIN))
