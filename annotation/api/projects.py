"""Projects and their settings."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require, require_site_admin
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body
from annotation.api.framework.unknown import errors_for
from annotation.errors import Conflict
from annotation.names import lookup
from annotation.projects import selectors, services
from annotation.projects import services as projects
from annotation.projects.models import BOOKKEEPING, Project, Role
from annotation.workflows import copying, managing
from mlcore.fields import revising
from mlcore.fields.definitions import MAX_CHOICES, MAX_FIELDS, MAX_NAME, Field, FieldType, Scope

_PRINTABLE = r"^[^\x00-\x1f]+$"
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


class NamedSerializer(Serializer):
    id = serializers.RegexField(
        _PRINTABLE,
        max_length=2 * MAX_NAME,
        required=False,
        help_text="What labels store. A new one may have none.",
    )
    name = serializers.RegexField(_PRINTABLE, max_length=MAX_NAME)
    key = serializers.ChoiceField(list(revising.KEYS), allow_blank=True, required=False)
    colour = serializers.RegexField(revising.COLOUR, allow_blank=True, required=False)
    retired = serializers.BooleanField(required=False, help_text="No longer offered. Its values stay.")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        # A PATCH may leave settings out, but each field that it sends is whole.
        given = super().run_validation(data)
        if missing := [name for name, field in self.fields.items() if field.required and name not in given]:
            raise serializers.ValidationError(
                {name: [self.fields[name].error_messages["required"]] for name in missing}
            )
        return given


class FieldChoiceSerializer(NamedSerializer):
    pass


class FieldDefinitionSerializer(NamedSerializer):
    type = serializers.ChoiceField([one.value for one in FieldType])
    scope = serializers.ChoiceField(
        [one.value for one in Scope], required=False, help_text="By default, line."
    )
    required = serializers.BooleanField(required=False)  # type: ignore[assignment]
    choices = serializers.ListField(child=FieldChoiceSerializer(), max_length=MAX_CHOICES, required=False)


class ProjectSerializer(serializers.ModelSerializer[Project]):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="The caller's.")
    fields = serializers.ListField(  # type: ignore[assignment]
        child=FieldDefinitionSerializer(),
        max_length=MAX_FIELDS,
        required=False,
        help_text="What is asked about each line and photo. A field or choice that is left out is retired.",
    )
    template = serializers.ChoiceField(
        ["shop_signs"], required=False, write_only=True, help_text="Adds its fields, and turns `signs` on."
    )

    class Meta:
        model = Project
        exclude = ["created_at", *BOOKKEEPING]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}

    def to_representation(self, instance: Project) -> dict[str, Any]:
        shown = super().to_representation(instance) | {"role": self.context["role"]}
        hidden = () if shown["role"] == Role.ADMIN else FOR_ADMINS
        return {name: value for name, value in shown.items() if name not in hidden}


class NewProjectSerializer(ProjectSerializer):
    copy_from = IdField(
        required=False,
        write_only=True,
        help_text="A project whose settings, fields, rates, people and active model it starts with.",
    )


class ProjectDetailSerializer(ProjectSerializer):
    has_names = serializers.BooleanField(read_only=True, help_text="Whether it may have known names.")


class ProjectChangeSerializer(ProjectDetailSerializer):
    expected = serializers.DictField(
        required=False,
        write_only=True,
        help_text="Settings as you last read them. If somebody has changed one since, nothing is saved.",
    )

    def validate_expected(self, expected: dict[str, Any]) -> dict[str, Any]:
        if unknown := errors_for(name for name in expected if name not in ProjectSerializer().get_fields()):
            raise serializers.ValidationError(unknown)
        return expected


def shown_to(project: Project, role: Role) -> dict[str, Any]:
    return ProjectSerializer(project, context={"role": role}).data


def _with_fields_revised(project: Project, settings: dict[str, Any]) -> dict[str, Any]:
    """Return the settings with their fields and their template as the project will store them."""
    if "fields" not in settings and "template" not in settings:
        return settings
    given = list(map(Field.from_json, settings.get("fields", project.fields)))
    if settings.pop("template", None):
        given, settings = [*given, revising.shop_signs()], {"signs": True} | settings
    return settings | {"fields": [one.to_json() for one in revising.revised(project.field_set.fields, given)]}


def _refuse_if_changed(project: Project, expected: dict[str, Any], changes: dict[str, Any]) -> None:
    """Raise a Conflict if somebody has changed these settings since they were read.

    A setting that already has the value asked for is no conflict, so the request may be repeated.
    """
    shown = shown_to(project, Role.ADMIN)
    done = {name for name, value in changes.items() if getattr(project, name, None) == value}
    if changed := [name for name, value in expected.items() if shown.get(name) != value and name not in done]:
        message = _("Somebody has changed these settings meanwhile, so nothing was saved: %(names)s.")
        raise Conflict("changed", message % {"names": ", ".join(changed)})


class ProjectsView(APIView):
    @extend_schema(summary="Your projects", responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response([shown_to(*pair) for pair in selectors.projects_of(caller(request))])

    @extend_schema(
        summary="Create a project (site admin)",
        request=NewProjectSerializer,
        responses={201: ProjectSerializer},
    )
    def post(self, request: Request) -> Response:
        by, given = require_site_admin(request), body(NewProjectSerializer, request)
        if "copy_from" in given:
            source = Project.objects.get(pk=given.pop("copy_from"))
            settings = copying.settings_of(source) | _with_fields_revised(source, given)
            project = copying.create_from(source=source, by=by, **settings)
        else:
            project = services.create_project(by=by, **_with_fields_revised(Project(), given))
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
            managing.change_project(
                project=project, by=caller(request), **_with_fields_revised(project, changes)
            )
        return Response(shown_to(project, Role.ADMIN))
