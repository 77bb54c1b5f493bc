"""Endpoints for annotators."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images import visibility
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Lease
from annotation.labeling.serializers import field_of
from annotation.labeling.services import confirming, leases
from annotation.labeling.services.drafts import Origin
from annotation.projects.access import project_for, require
from annotation.projects.models import Role
from annotation.rest.bodies import body
from annotation.work import selectors, services
from annotation.work.serializers import (
    ActivitySerializer,
    AssignmentsSerializer,
    ClaimSerializer,
    DraftSerializer,
    ReceiptSerializer,
    SkipSerializer,
    SubmissionSerializer,
)
from mlcore.messages import InputError


def own_lease(request: Request, lease_id: int) -> Lease:
    lease = labeling.own_lease.get(lease_id, caller(request).pk)
    require(request, lease.project_id, Role.ANNOTATOR)
    visibility.refuse_erased(lease.task.image)
    lease.user = caller(request)
    return lease


def _content(lease: Lease, given: dict[str, Any]) -> dict[str, Any]:
    """A missing list is refused: taking it for an empty one would label the image as having no text."""
    field = field_of(lease.task.kind)
    if field not in given:
        raise InputError(_('This task takes "%(field)s".') % {"field": field})
    if lease.task.kind == Kind.CONFIRM:
        return {field: confirming.answered(lease.task, given[field])}
    return {field: given[field], "suggestion": given.get("suggestion")}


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
        held = services.claim(project=project, user=caller(request), **asked)
        others = 0 if held else labeling.live_leases(project).filter(task__kind=asked["kind"]).count()
        return Response(
            {"assignments": [selectors.assignment(lease) for lease in held], "held_by_others": others}
        )

    @extend_schema(summary="Give back the tasks you hold; their drafts stay", responses={204: None})
    def delete(self, request: Request, project_id: int) -> Response:
        leases.release(project=project_for(request, project_id, Role.ANNOTATOR), user=caller(request))
        return Response(status=204)


class DraftView(APIView):
    @extend_schema(summary="Save unfinished work", request=DraftSerializer, responses={204: None})
    def put(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(DraftSerializer, request)
        services.save_draft(lease=lease, content=_content(lease, given), origin=_origin(given))
        return Response(status=204)


class SubmitView(APIView):
    @extend_schema(
        summary="Submit the label; safe to repeat", request=SubmissionSerializer, responses=ReceiptSerializer
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(SubmissionSerializer, request)
        annotation = services.submit(
            lease=lease,
            content=_content(lease, given),
            origin=_origin(given),
            seconds_ago=given.get("activity", ()),
        )
        return Response({"annotation": annotation.pk})


class SkipView(APIView):
    @extend_schema(summary="Leave the task to others", request=SkipSerializer, responses={204: None})
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        given = body(SkipSerializer, request)
        services.skip(lease=lease, reason=given["reason"], seconds_ago=given.get("activity", ()))
        return Response(status=204)


class LabellingActivityView(APIView):
    @extend_schema(
        summary="Report activity and renew the lease", request=ActivitySerializer, responses={204: None}
    )
    def post(self, request: Request, lease_id: int) -> Response:
        lease = own_lease(request, lease_id)
        services.report_labelling(
            lease=lease, seconds_ago=body(ActivitySerializer, request).get("activity", ())
        )
        return Response(status=204)
