"""Endpoints for reviewers."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.labeling.models import Chunk
from annotation.projects.access import project_for, require
from annotation.projects.models import Role
from annotation.rest.bodies import body
from annotation.review.findings import Finding
from annotation.review.models import CheckItem
from annotation.review.selectors import reviewable
from annotation.review.services import verdicts
from annotation.work import selectors, services
from annotation.work.serializers import (
    ActivitySerializer,
    ReviewClaimSerializer,
    ReviewQueueSerializer,
    RulingSerializer,
    VerdictSerializer,
)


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
        if item := services.claim_review(project=project, reviewer=reviewer, queue=queue):
            return Response({"item": selectors.review_item(item, reviewer), "held_by_others": 0})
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
        services.give_verdict(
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
        services.report_review(item=item, reviewer=caller(request), seconds_ago=moments)
        return Response(status=204)


class CloseChunkView(APIView):
    @extend_schema(
        summary="Close a chunk and draw its sample (reviewer)", request=None, responses={204: None}
    )
    def post(self, request: Request, chunk_id: int) -> Response:
        chunk = Chunk.objects.get(pk=chunk_id)
        require(request, chunk.project_id, Role.REVIEWER)
        services.close_chunk(chunk)
        return Response(status=204)
