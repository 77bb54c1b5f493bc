"""Search and replace over a project's lines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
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
from annotation.api.jobs import JobSerializer
from annotation.api.labels import ValueField, ValuesField
from annotation.api.lines import MODES, LineFilterSerializer, PlacedLineSerializer
from annotation.labeling.models import DRAWN_KINDS
from annotation.lines import replacing
from annotation.lines.models import LineOutcome, Replacement
from annotation.projects.models import Role
from annotation.reports import lines


class NewReplacementSerializer(LineFilterSerializer):
    replacement = serializers.CharField(
        max_length=200,
        allow_blank=True,
        required=False,
        trim_whitespace=False,
        help_text="It takes the place of each match. After a regular expression, \\1 is its first group.",
    )
    set_fields = ValuesField(
        required=False, help_text="In place of `replacement`. An empty text clears a field."
    )


class ReplacementSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(DRAWN_KINDS)
    text = serializers.CharField(allow_blank=True)
    set_fields = serializers.DictField(child=ValueField(allow_null=True), help_text="Null clears a field.")
    mode = serializers.ChoiceField(MODES)
    replacement = serializers.CharField(allow_blank=True)
    created_by = serializers.CharField(source="created_by.username")
    created_at = serializers.DateTimeField()
    job = JobSerializer(allow_null=True, help_text="Null while it is a preview.")
    undo_job = JobSerializer(allow_null=True)
    outcomes = serializers.DictField(
        child=serializers.IntegerField(),
        read_only=True,
        help_text="The number of its lines with each outcome.",
    )


class ReplacedLineSerializer(PlacedLineSerializer):
    id = serializers.IntegerField()
    new_text = serializers.CharField(allow_blank=True)
    outcome = serializers.ChoiceField(LineOutcome.choices)
    now = serializers.CharField(allow_null=True, help_text="If it was left or kept, its present text.")


class ReplacedLineQuerySerializer(PageQuerySerializer):
    outcome = serializers.ChoiceField(LineOutcome.choices, required=False)


class UntickedSerializer(Serializer):
    unticked = serializers.ListField(
        child=IdField(), max_length=replacing.MAX_LINES, default=list, help_text="The ids of lines to leave."
    )


def _replacement(request: Request, replacement_id: int) -> Replacement:
    replacement = Replacement.objects.get(pk=replacement_id)
    require(request, replacement.project_id, Role.ADMIN)
    return replacement


def _shown(replacements: Sequence[Replacement]) -> list[dict[str, Any]]:
    counts = replacing.outcomes(replacements)
    return [
        ReplacementSerializer(one).data
        | {"outcomes": {name: counts[one.pk][name] for name in LineOutcome.values}}
        for one in replacements
    ]


class ReplacementsView(APIView):
    @extend_schema(
        summary="The replaces that were started, newest first (admin)",
        parameters=[PageQuerySerializer],
        responses=page_serializer(ReplacementSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        started = project_for(request, project_id, Role.ADMIN).replacements.exclude(job=None)
        return Response(page(started.select_related("job", "undo_job", "created_by"), request, _shown))

    @extend_schema(
        summary="Preview a replace in all lines that match; nothing changes yet (admin)",
        request=NewReplacementSerializer,
        responses={201: ReplacementSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project, asked = project_for(request, project_id, Role.ADMIN), body(NewReplacementSerializer, request)
        made = replacing.preview(project=project, by=caller(request), asked=asked)
        return Response(_shown([made])[0], status=201)


class ReplacementView(APIView):
    @extend_schema(summary="A replace, with its jobs and counts (admin)", responses=ReplacementSerializer)
    def get(self, request: Request, replacement_id: int) -> Response:
        return Response(_shown([_replacement(request, replacement_id)])[0])


class ReplacedLinesView(APIView):
    @extend_schema(
        summary="The lines of a replace, before and after (admin)",
        parameters=[ReplacedLineQuerySerializer],
        responses=page_serializer(ReplacedLineSerializer),
    )
    def get(self, request: Request, replacement_id: int) -> Response:
        replacement = _replacement(request, replacement_id)
        rows = replacement.lines.select_related("annotation__image")
        if outcome := query(ReplacedLineQuerySerializer, request).get("outcome"):
            rows = rows.filter(outcome=outcome)
        return Response(page(rows, request, partial(lines.replaced_rows, replacement)))


class StartReplacementView(APIView):
    @extend_schema(
        summary="Start the job of a previewed replace (admin)",
        request=UntickedSerializer,
        responses={202: ReplacementSerializer},
    )
    def post(self, request: Request, replacement_id: int) -> Response:
        previewed = _replacement(request, replacement_id)
        started = replacing.start(
            replacement=previewed, by=caller(request), **body(UntickedSerializer, request)
        )
        return Response(_shown([started])[0], status=202)


class UndoReplacementView(APIView):
    @extend_schema(summary="Undo a replace (admin)", request=None, responses={202: ReplacementSerializer})
    def post(self, request: Request, replacement_id: int) -> Response:
        undone = replacing.undo(replacement=_replacement(request, replacement_id), by=caller(request))
        return Response(_shown([undone])[0], status=202)
