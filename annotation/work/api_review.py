"""Endpoints for reviewers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images.serializers import PhotoSerializer
from annotation.labeling.models import Chunk
from annotation.labeling.serializers import shown
from annotation.projects.access import project_for, require
from annotation.projects.models import Role
from annotation.rest.bodies import body
from annotation.review import services as review
from annotation.review.models import CheckItem
from annotation.review.selectors import reviewable
from annotation.work import services
from annotation.work.serializers import (
    ActivitySerializer,
    CheckSerializer,
    ReviewClaimSerializer,
    VerdictSerializer,
)


def _item(request: Request, item_id: int) -> CheckItem:
    item = CheckItem.objects.select_related("spot_check__chunk").get(pk=item_id)
    require(request, item.spot_check.chunk.project_id, Role.REVIEWER)
    return item


def _shown(item: CheckItem) -> dict[str, Any]:
    check = item.spot_check
    return {
        "id": item.pk,
        "chunk": check.chunk_id,
        "kind": item.annotation.kind,
        "round": check.round,
        "done": check.items.exclude(decided_at=None).count(),
        "total": check.items.count(),
        "photo": PhotoSerializer(item.annotation.image).data,
        "labels": shown(item.annotation),
    }


class ReviewClaimView(APIView):
    @extend_schema(summary="Take an image to check (reviewer)", request=None, responses=ReviewClaimSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.REVIEWER)
        if item := review.claim(project=project, reviewer=caller(request)):
            return Response({"item": _shown(item), "held_by_others": 0})
        return Response({"item": None, "held_by_others": reviewable(project, caller(request)).count()})


class VerdictView(APIView):
    @extend_schema(
        summary="Give a verdict; safe to repeat (reviewer)",
        request=VerdictSerializer,
        responses=CheckSerializer,
    )
    def post(self, request: Request, item_id: int) -> Response:
        item = _item(request, item_id)
        given = body(VerdictSerializer, request)
        check = services.give_verdict(
            item=item,
            reviewer=caller(request),
            findings=[review.Finding(**fault) for fault in given["faults"]],
            seconds_ago=given.get("activity", ()),
        )
        return Response(CheckSerializer(check).data)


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
