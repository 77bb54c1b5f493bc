"""Listing, creating and withdrawing tasks."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import (
    IdField,
    PageQuerySerializer,
    Serializer,
    body,
    page,
    page_serializer,
    query,
)
from annotation.api.images import CountSerializer, ImagesSerializer
from annotation.labeling.models import Kind, Purpose, TaskState
from annotation.labeling.services import tasks
from annotation.projects.models import Role
from annotation.reports import task_list
from annotation.workflows import managing


class ChoiceSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.ListField(child=IdField(), max_length=100_000, required=False)
    count = serializers.IntegerField(
        min_value=1, max_value=10**9, required=False, help_text="Choose this many at random."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("images" in attrs) == ("count" in attrs):
            raise serializers.ValidationError(_('Give either "images" or "count".'))
        return attrs


class NewTasksSerializer(ChoiceSerializer):
    promote = serializers.BooleanField(
        default=False, help_text="Choose among images with a weak label, not among untouched ones."
    )


class TaskQuerySerializer(PageQuerySerializer):
    kind = serializers.ChoiceField(Kind.choices, required=False)
    state = serializers.ChoiceField(
        TaskState.choices, required=False, help_text="Without it, all but the cancelled."
    )


class ListedTaskSerializer(Serializer):
    id = serializers.IntegerField()
    image = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True, help_text="Of its photo.")
    kind = serializers.ChoiceField(Kind.choices)
    purpose = serializers.ChoiceField(Purpose.choices)
    state = serializers.ChoiceField(TaskState.choices)
    round = serializers.IntegerField()
    username = serializers.CharField(
        allow_null=True, help_text="Who holds it, who it is kept for, or who made its label."
    )


class TasksView(APIView):
    @extend_schema(
        summary="Tasks, newest first (admin)",
        parameters=[TaskQuerySerializer],
        responses=page_serializer(ListedTaskSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(TaskQuerySerializer, request)
        found = task_list.matching(project, asked.get("kind"), asked.get("state"))
        return Response(page(found, request, task_list.rows))

    @extend_schema(
        summary="Create tasks (admin)",
        description="Images that have such a label or task already are passed over. "
        "A full task on an image with a weak label promotes it.",
        request=NewTasksSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(NewTasksSerializer, request)
        if "count" in asked:
            asked["images"] = tasks.random_images(
                project, asked["kind"], asked["count"], promote=asked["promote"]
            )
        count = tasks.create(
            project=project, kind=asked["kind"], image_ids=asked["images"], by=caller(request)
        )
        return Response({"count": count})


class WithdrawTasksView(APIView):
    @extend_schema(
        summary="Withdraw tasks that nobody has begun (admin)",
        request=ImagesSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        image_ids = body(ImagesSerializer, request)["images"]
        return Response(
            {"count": managing.withdraw(project=project, image_ids=image_ids, by=caller(request))}
        )
