"""Endpoints by which admins choose what gets labelled."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images import services as images
from annotation.labeling.services import tasks
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.rest.bodies import body
from annotation.review.services import gold
from annotation.work import services
from annotation.work.serializers import (
    ChoiceSerializer,
    CountSerializer,
    ImagesSerializer,
    NewTasksSerializer,
    RetirementSerializer,
    TaggingSerializer,
)


class TasksView(APIView):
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
            asked["images"] = tasks.draw(project, asked["kind"], asked["count"], promote=asked["promote"])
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
            {"count": services.withdraw(project=project, image_ids=image_ids, by=caller(request))}
        )


class AddGoldView(APIView):
    @extend_schema(
        summary="Make accepted labels gold (admin)",
        description="A random choice takes labels that a reviewer has seen first.",
        request=ChoiceSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(ChoiceSerializer, request)
        image_ids = (
            gold.choose(project, asked["kind"], asked["count"]) if "count" in asked else asked["images"]
        )
        count = gold.mark(
            project=project, by=caller(request), kind=asked["kind"], image_ids=image_ids, gold=True
        )
        return Response({"count": count})


class RetireGoldView(APIView):
    @extend_schema(
        summary="Test nobody against these labels any more (admin)",
        request=RetirementSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(RetirementSerializer, request)
        count = gold.mark(
            project=project, by=caller(request), kind=asked["kind"], image_ids=asked["images"], gold=False
        )
        return Response({"count": count})


class TagView(APIView):
    @extend_schema(
        summary="Tag images, or untag them (admin)", request=TaggingSerializer, responses=CountSerializer
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(TaggingSerializer, request)
        return Response({"count": images.tag(project=project, image_ids=asked.pop("images"), **asked)})
