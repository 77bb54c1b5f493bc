"""Endpoints for projects and their audit log."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.projects import selectors, services
from annotation.projects.access import project_for
from annotation.projects.models import AuditEntry, Project, Role
from annotation.rest.bodies import PageQuerySerializer, body, page, page_shape, query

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
TOPICS = {
    "people": (
        "invited",
        "invitation_revoked",
        "joined",
        "reset_link_made",
        "role_changed",
        "paused",
        "resumed",
        "contributor_added",
        "contributor_removed",
    ),
    "privacy": (
        "imported",
        "declared_anonymous",
        "declaration_revoked",
        "cover_added",
        "cover_removed",
        "covers_kept",
        "erased",
    ),
    "pay": ("rate_set", "rate_deleted", "adjusted", "period_closed"),
    "policy": ("project_created", "settings_changed", "gold_added", "gold_retired"),
    "verdicts": ("check_passed", "check_failed", "label_faulted", "fault_upheld", "fault_overturned"),
    "models": ("model_activated", "training_started", "val_set_aside", "font_added", "font_removed"),
}


class ProjectSerializer(serializers.ModelSerializer[Project]):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="The caller's.")

    class Meta:
        model = Project
        exclude = ["created_at", "picked_over_to", "fair_percent"]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}

    def to_representation(self, instance: Project) -> dict[str, Any]:
        shown = super().to_representation(instance) | {"role": self.context["role"]}
        hidden = () if shown["role"] == Role.ADMIN else FOR_ADMINS
        return {name: value for name, value in shown.items() if name not in hidden}


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor = serializers.CharField(
        source="actor.username", allow_null=True, help_text="Null for the command line or the system."
    )
    details = serializers.DictField()

    class Meta:
        model = AuditEntry
        fields = ["id", "actor", "action", "details", "created_at"]


class AuditQuerySerializer(PageQuerySerializer):
    topic = serializers.ChoiceField(list(TOPICS), required=False)


def shown_to(project: Project, role: Role) -> dict[str, Any]:
    return ProjectSerializer(project, context={"role": role}).data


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


class AuditView(APIView):
    @extend_schema(
        summary="Who changed what, newest first (admin)",
        parameters=[AuditQuerySerializer],
        responses=page_shape(AuditEntrySerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        entries = project_for(request, project_id, Role.ADMIN).audit_log.select_related("actor")
        if topic := query(AuditQuerySerializer, request).get("topic"):
            entries = entries.filter(action__in=TOPICS[topic])
        return Response(page(entries, request, lambda rows: AuditEntrySerializer(rows, many=True).data))
