"""A reviewer's work: claiming a label, and giving the verdict."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.labels import FaultSerializer, LabelsSerializer, SentBackSerializer
from annotation.api.leases import ActivitySerializer
from annotation.api.photos import PhotoSerializer
from annotation.labeling.labels import MAX_LABELS
from annotation.labeling.models import Kind
from annotation.projects.models import Role
from annotation.reports import assignments
from annotation.review.findings import Finding
from annotation.review.models import CheckItem, CheckState, Queue
from annotation.review.selectors import reviewable
from annotation.review.services import verdicts
from annotation.workflows import reviewing


class ReviewQueueSerializer(Serializer):
    queue = serializers.ChoiceField(Queue.choices, default=Queue.SAMPLE.value)


class ReviewItemSerializer(Serializer):
    id = serializers.IntegerField()
    chunk = serializers.IntegerField(allow_null=True, help_text="Null outside the sample.")
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    done = serializers.IntegerField(
        help_text="Images of this check that have a verdict; 0 outside the sample."
    )
    total = serializers.IntegerField(help_text="Images of this check; outside the sample, those that wait.")
    photo = PhotoSerializer()
    labels = LabelsSerializer()
    line = serializers.IntegerField(allow_null=True, help_text="The one line that is suspicious.")
    proposals = FaultSerializer(many=True, help_text="The faults that the model or the second person sees.")
    earlier_labels = LabelsSerializer(allow_null=True, help_text="In rework, the label that was sent back.")
    earlier_faults = FaultSerializer(many=True, help_text="Those that were found in `earlier_labels`.")
    sent_back = SentBackSerializer(allow_null=True, help_text="If somebody sent it to review or to rework.")


class ReviewClaimSerializer(Serializer):
    item = ReviewItemSerializer(allow_null=True)
    held_by_others = serializers.IntegerField()


class VerdictSerializer(ActivitySerializer):
    faults = serializers.ListField(
        child=FaultSerializer(), max_length=MAX_LABELS, help_text="Empty if all is right."
    )


class CheckSerializer(Serializer):
    chunk = serializers.IntegerField(source="chunk_id")
    round = serializers.IntegerField()
    state = serializers.ChoiceField(CheckState.choices)
    sample_percent = serializers.IntegerField()
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()


class RulingSerializer(Serializer):
    spot_check = CheckSerializer(allow_null=True, help_text="As it now stands; null outside the sample.")


def _item(request: Request, item_id: int) -> CheckItem:
    item = CheckItem.objects.select_related("project", "spot_check", "annotation").get(pk=item_id)
    require(request, item.project_id, Role.REVIEWER)
    return item


class ReviewClaimView(APIView):
    @extend_schema(
        summary="Take a label to check (reviewer)",
        request=ReviewQueueSerializer,
        responses=ReviewClaimSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project, reviewer = project_for(request, project_id, Role.REVIEWER), caller(request)
        queue = body(ReviewQueueSerializer, request)["queue"]
        if item := reviewing.claim_review(project=project, reviewer=reviewer, queue=queue):
            return Response({"item": assignments.review_item(item, reviewer), "held_by_others": 0})
        return Response({"item": None, "held_by_others": reviewable(project, reviewer, queue).count()})

    @extend_schema(summary="Give back the labels you hold (reviewer)", responses={204: None})
    def delete(self, request: Request, project_id: int) -> Response:
        verdicts.release(project=project_for(request, project_id, Role.REVIEWER), reviewer=caller(request))
        return Response(status=204)


class VerdictView(APIView):
    @extend_schema(
        summary="Give a verdict; safe to repeat (reviewer)",
        request=VerdictSerializer,
        responses=RulingSerializer,
    )
    def post(self, request: Request, item_id: int) -> Response:
        item = _item(request, item_id)
        given = body(VerdictSerializer, request)
        reviewing.give_verdict(
            item=item,
            reviewer=caller(request),
            findings=[Finding(**fault) for fault in given["faults"]],
            seconds_ago=given.get("activity", ()),
        )
        return Response(RulingSerializer(item).data)


class ReviewActivityView(APIView):
    @extend_schema(
        summary="Report activity and renew the lease (reviewer)",
        request=ActivitySerializer,
        responses={204: None},
    )
    def post(self, request: Request, item_id: int) -> Response:
        item = _item(request, item_id)
        moments = body(ActivitySerializer, request).get("activity", ())
        reviewing.report_review(item=item, reviewer=caller(request), seconds_ago=moments)
        return Response(status=204)
