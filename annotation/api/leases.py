"""An annotator's work: claiming a task, and saving, submitting or skipping it."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import PageQuerySerializer, Serializer, body, page, page_serializer
from annotation.api.labels import FaultSerializer, LabelsSerializer, PointsField, SentBackSerializer
from annotation.api.photos import PhotoSerializer
from annotation.images import visibility
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Lease
from annotation.labeling.services import confirming, leases
from annotation.labeling.services.claims import SLOTS
from annotation.labeling.services.drafts import Origin
from annotation.labeling.visible import field_of
from annotation.projects.models import Project, Role
from annotation.projects.selectors import refuse_archived
from annotation.reports import assignments, personal
from annotation.workflows import annotating
from mlcore.messages import InputError

MAX_MOMENTS = 20_000
MAX_SECONDS_AGO = 365 * 86_400


class ClaimSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    count = serializers.IntegerField(
        min_value=1,
        max_value=max(SLOTS.values()),
        default=1,
        help_text="You get at most 2, or 20 confirm tasks.",
    )


class DraftVersionSerializer(Serializer):
    revision = serializers.IntegerField()
    writer = serializers.CharField(allow_blank=True)


class AnswerSerializer(Serializer):
    text = serializers.CharField(help_text="The question.")
    points = PointsField(allow_null=True, help_text="The line that it is about.")
    answer = serializers.CharField()


class AssignmentSerializer(Serializer):
    lease = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    expires_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    began_from = serializers.ChoiceField(["draft", "rework", "suggestion", "nothing"])
    labels = LabelsSerializer(help_text="What the editor opens with.")
    draft = DraftVersionSerializer(allow_null=True, help_text="Of `labels`, if they are a draft.")
    hints = serializers.ListField(child=serializers.CharField(), help_text="The image's accepted keywords.")
    returned = LabelsSerializer(allow_null=True, help_text="In rework, the label that `faults` refer to.")
    faults = FaultSerializer(many=True)
    answers = AnswerSerializer(many=True, required=False, help_text="To questions about this task, if any.")
    sent_back = SentBackSerializer(allow_null=True, help_text="In rework, if it was sent back once accepted.")


class AssignmentsSerializer(Serializer):
    assignments = AssignmentSerializer(many=True)
    held_by_others = serializers.IntegerField(help_text="With no assignment: tasks that may yet come free.")


class DraftSerializer(LabelsSerializer):
    writer = serializers.CharField(max_length=40, required=False, help_text="An id that the editor makes up.")
    base_revision = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="Of the draft that the editor opened with, or 0. Without it, any draft is overwritten.",
    )


class ActivitySerializer(Serializer):
    activity = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=MAX_SECONDS_AGO),
        max_length=MAX_MOMENTS,
        required=False,
        help_text="When the person gave input, in seconds before this request. Gaps of up to 60 s count.",
    )


class SubmissionSerializer(DraftSerializer, ActivitySerializer):
    """`lines` if full, `keywords` if weak, `boxes` if confirm. An empty list says that there is no text."""

    claim = serializers.IntegerField(
        min_value=1,
        max_value=max(SLOTS.values()),
        required=False,
        help_text="Also claim tasks of this kind, as a claim with this `count` would.",
    )


class ReceiptSerializer(Serializer):
    annotation = serializers.IntegerField()
    assignments = AssignmentSerializer(
        many=True, required=False, help_text="With `claim`. If it is empty, a claim of its own says why."
    )


class SkipSerializer(ActivitySerializer):
    reason = serializers.CharField(max_length=200, allow_blank=True, default="")


class NewQuestionSerializer(DraftSerializer, ActivitySerializer):
    """Labels that come with it are saved as the task's draft."""

    text = serializers.CharField(max_length=1000)
    points = PointsField(allow_null=True, default=None, help_text="The line that it is about.")


class LateWorkSerializer(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    saved_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    labels = LabelsSerializer()


def own_lease(request: Request, lease_id: int) -> Lease:
    if (lease := labeling.own_lease(lease_id, caller(request))) is None:
        raise Http404
    refuse_archived(lease.project)
    visibility.refuse_erased(lease.task.image)
    return lease


def _content(lease: Lease, given: dict[str, Any]) -> dict[str, Any]:
    """Return the labels that were sent. A missing list is refused, since an empty one means "no text"."""
    field = field_of(lease.task.kind)
    if field not in given:
        raise InputError(_('This task needs the field "%(field)s".') % {"field": field})
    if lease.task.kind == Kind.CONFIRM:
        return {field: confirming.answered(lease.task, given[field])}
    of_photo = {"photo_fields": given["photo_fields"]} if given.get("photo_fields") else {}
    return {field: given[field], "suggestion": given.get("suggestion")} | of_photo


def _origin(given: dict[str, Any]) -> Origin:
    return Origin(given.get("writer", ""), given.get("base_revision"))


class ClaimView(APIView):
    @extend_schema(
        summary="Take a task, or get back those you hold",
        request=ClaimSerializer,
        responses=AssignmentsSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ANNOTATOR)
        asked = body(ClaimSerializer, request)
        held = annotating.claim(project=project, user=caller(request), **asked)
        others = 0 if held else labeling.live_leases(project).filter(task__kind=asked["kind"]).count()
        return Response({"assignments": assignments.for_leases(held), "held_by_others": others})

    @extend_schema(summary="Give back the tasks you hold; their drafts stay", responses={204: None})
    def delete(self, request: Request, project_id: int) -> Response:
        leases.release(project=project_for(request, project_id, Role.ANNOTATOR), user=caller(request))
        return Response(status=204)


class DraftView(APIView):
    @extend_schema(summary="Save unfinished work", request=DraftSerializer, responses={204: None})
    def put(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(DraftSerializer, request)
        annotating.save_draft(lease=lease, content=_content(lease, given), origin=_origin(given))
        return Response(status=204)


class SubmitView(APIView):
    @extend_schema(
        summary="Submit the label; safe to repeat", request=SubmissionSerializer, responses=ReceiptSerializer
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(SubmissionSerializer, request)
        submitted = annotating.submit(
            lease=lease,
            content=_content(lease, given),
            origin=_origin(given),
            seconds_ago=given.get("activity", ()),
            then_claim=given.get("claim", 0),
        )
        claimed = {"assignments": assignments.for_leases(submitted.held)} if "claim" in given else {}
        return Response({"annotation": submitted.annotation.pk} | claimed)


class SkipView(APIView):
    @extend_schema(summary="Leave the task to others", request=SkipSerializer, responses={204: None})
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(SkipSerializer, request)
        annotating.skip(lease=lease, reason=given["reason"], seconds_ago=given.get("activity", ()))
        return Response(status=204)


class AskView(APIView):
    @extend_schema(
        summary="Ask about the task, which comes back with the answer; safe to repeat",
        request=NewQuestionSerializer,
        responses={204: None},
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(NewQuestionSerializer, request)
        annotating.ask(
            lease=lease,
            text=given["text"],
            points=given["points"],
            draft=_content(lease, given) if field_of(lease.task.kind) in given else None,
            origin=_origin(given),
            seconds_ago=given.get("activity", ()),
        )
        return Response(status=204)


class LabellingActivityView(APIView):
    @extend_schema(
        summary="Report activity and renew the lease", request=ActivitySerializer, responses={204: None}
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        annotating.report_labelling(
            lease=lease, seconds_ago=body(ActivitySerializer, request).get("activity", ())
        )
        return Response(status=204)


class LateWorkView(APIView):
    @extend_schema(
        summary="Work submitted after its task had passed on: yours, or for an admin everybody's",
        parameters=[PageQuerySerializer],
        responses=page_serializer(LateWorkSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        admin = require(request, project_id, Role.ANNOTATOR) == Role.ADMIN
        drafts = personal.late_work(Project.objects.get(pk=project_id), None if admin else caller(request))
        return Response(page(drafts, request, personal.late_rows))
