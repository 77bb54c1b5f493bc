"""Chunks and their spot-checks."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import PageQuerySerializer, Serializer, page, page_serializer
from annotation.labeling.models import Chunk, ChunkState, Kind
from annotation.projects.models import Project, Role
from annotation.reports import chunks
from annotation.review.models import CheckState
from annotation.workflows import reviewing


class RoundSerializer(Serializer):
    round = serializers.IntegerField()
    state = serializers.ChoiceField(CheckState.choices)
    sample_percent = serializers.IntegerField()
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()
    accuracy_low = serializers.FloatField(
        help_text="The 95% interval of the share that is right in the chunk."
    )
    accuracy_high = serializers.FloatField()
    seconds = serializers.FloatField(allow_null=True, help_text="Labelling and review. Null for reviewers.")
    cost = serializers.DecimalField(max_digits=16, decimal_places=2, allow_null=True)


class ChunkSerializer(Serializer):
    id = serializers.IntegerField()
    annotator = serializers.CharField(allow_null=True, help_text="Null if imported.")
    kind = serializers.ChoiceField(Kind.choices)
    state = serializers.ChoiceField(ChunkState.choices)
    size = serializers.IntegerField()
    last_work_at = serializers.DateTimeField()
    rounds = RoundSerializer(many=True)


class ChunksView(APIView):
    @extend_schema(
        summary="Chunks and their rounds, newest first (reviewer)",
        parameters=[PageQuerySerializer],
        responses=page_serializer(ChunkSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        admin = require(request, project_id, Role.REVIEWER) == Role.ADMIN
        project = Project.objects.get(pk=project_id)
        show = partial(chunks.rows, project, viewer=caller(request), with_costs=admin)
        return Response(page(project.chunks.select_related("annotator"), request, show))


class CloseChunkView(APIView):
    @extend_schema(
        summary="Close a chunk and draw its sample (reviewer)", request=None, responses={204: None}
    )
    def post(self, request: Request, chunk_id: int) -> Response:
        chunk = Chunk.objects.get(pk=chunk_id)
        require(request, chunk.project_id, Role.REVIEWER)
        reviewing.close_chunk(chunk)
        return Response(status=204)
