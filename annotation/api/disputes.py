"""The faults in an annotator's work, and disputes about them."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import (
    PageQuerySerializer,
    Serializer,
    body,
    page,
    page_serializer,
    query,
)
from annotation.api.labels import FaultSerializer, LabelsSerializer
from annotation.api.photos import PhotoSerializer
from annotation.labeling.models import Kind
from annotation.labeling.visible import shown
from annotation.projects.models import Role
from annotation.reports.assignments import uncovered
from annotation.review.models import Dispute, DisputeState, Fault
from annotation.review.selectors import faults_of
from annotation.review.services import disputes
from annotation.workflows import reviewing

_SHOWN = ("dispute", "item__reviewer", "item__annotation__author", "item__annotation__image")
_FIELDS = ("kind", "line", "points", "remark", "correction")


class DisputeSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    reason = serializers.CharField(max_length=500)
    state = serializers.ChoiceField(DisputeState.choices, read_only=True)
    answer = serializers.CharField(read_only=True)


class FeedbackQuerySerializer(PageQuerySerializer):
    state = serializers.ChoiceField(DisputeState.choices, required=False)


class DecisionSerializer(Serializer):
    overturn = serializers.BooleanField(help_text="True if the annotator was right.")
    answer = serializers.CharField(max_length=500, allow_blank=True, default="")


class FeedbackSerializer(Serializer):
    """A fault, with the label that it was found in."""

    id = serializers.IntegerField()
    fault = FaultSerializer()
    kind = serializers.ChoiceField(Kind.choices)
    annotator = serializers.CharField()
    reviewer = serializers.CharField(allow_null=True, help_text="Only admins are told.")
    found_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    labels = LabelsSerializer()
    dispute = DisputeSerializer(allow_null=True)


_PAGE = page_serializer(FeedbackSerializer)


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
        reviewing.decide_dispute(dispute=dispute, by=caller(request), **body(DecisionSerializer, request))
        return Response(status=204)
