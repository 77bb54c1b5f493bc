"""Endpoints by which annotators see and dispute their faults, and admins decide."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.labeling.serializers import shown
from annotation.projects.access import project_for, require
from annotation.projects.models import Role
from annotation.rest.bodies import PageQuerySerializer, body, page, page_shape, query
from annotation.review.models import Dispute, Fault
from annotation.review.selectors import faults_of
from annotation.review.services import disputes
from annotation.work import services
from annotation.work.selectors import uncovered
from annotation.work.serializers import (
    DecisionSerializer,
    DisputeSerializer,
    FeedbackQuerySerializer,
    FeedbackSerializer,
)

_SHOWN = ("dispute", "item__reviewer", "item__annotation__author", "item__annotation__image")
_FIELDS = ("kind", "line", "points", "remark", "correction")
_PAGE = page_shape(FeedbackSerializer)


def _feedback(faults: Sequence[Fault], *, with_reviewer: bool) -> Any:
    rows = [
        {
            "id": fault.pk,
            "fault": uncovered({name: getattr(fault, name) for name in _FIELDS}, label),
            "kind": label.kind,
            "annotator": label.author and label.author.username,
            "reviewer": fault.item.reviewer.username if with_reviewer and fault.item.reviewer else None,
            "found_at": fault.item.decided_at,
            "photo": label.image,
            "labels": shown(label),
            "dispute": getattr(fault, "dispute", None),
        }
        for fault, label in ((fault, fault.item.annotation) for fault in faults)
    ]
    return FeedbackSerializer(rows, many=True).data


class FeedbackView(APIView):
    @extend_schema(
        summary="The faults found in your work, newest first",
        parameters=[PageQuerySerializer],
        responses=_PAGE,
    )
    def get(self, request: Request, project_id: int) -> Response:
        own = faults_of(project_for(request, project_id, Role.ANNOTATOR), caller(request))
        return Response(
            page(own.select_related(*_SHOWN), request, lambda rows: _feedback(rows, with_reviewer=False))
        )


class DisputeView(APIView):
    @extend_schema(summary="Dispute a fault in your work", request=DisputeSerializer, responses={204: None})
    def post(self, request: Request, fault_id: int) -> Response:
        project = project_for(request, Fault.objects.get(pk=fault_id).item.project_id, Role.ANNOTATOR)
        fault = faults_of(project, caller(request)).get(pk=fault_id)
        disputes.open_dispute(fault=fault, by=caller(request), **body(DisputeSerializer, request))
        return Response(status=204)


class DisputesView(APIView):
    @extend_schema(
        summary="Disputed faults, newest first (admin)", parameters=[FeedbackQuerySerializer], responses=_PAGE
    )
    def get(self, request: Request, project_id: int) -> Response:
        disputed = Fault.objects.filter(dispute__project=project_for(request, project_id, Role.ADMIN))
        if state := query(FeedbackQuerySerializer, request).get("state"):
            disputed = disputed.filter(dispute__state=state)
        return Response(
            page(disputed.select_related(*_SHOWN), request, lambda rows: _feedback(rows, with_reviewer=True))
        )


class DecisionView(APIView):
    @extend_schema(summary="Decide a dispute (admin)", request=DecisionSerializer, responses={204: None})
    def post(self, request: Request, dispute_id: int) -> Response:
        dispute = Dispute.objects.get(pk=dispute_id)
        require(request, dispute.project_id, Role.ADMIN)
        services.decide_dispute(dispute=dispute, by=caller(request), **body(DecisionSerializer, request))
        return Response(status=204)
