"""Planning a budget, choosing tasks, and what the model saves."""

import math
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body, query
from annotation.api.jobs import JobSerializer
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.labeling.models import Kind
from annotation.learning import services
from annotation.projects.models import Role
from annotation.reports import planner, savings
from annotation.selection.services import MAX_HOURS, start_selection


class CurvePointSerializer(Serializer):
    version = serializers.IntegerField()
    hours = serializers.FloatField(help_text="What people spent here on the labels that it learnt from.")
    f = serializers.FloatField(allow_null=True, help_text="End to end, on the fully labelled val photos.")
    keywords_read = serializers.FloatField(allow_null=True, help_text="On the held-out weak labels.")


class LearningSerializer(Serializer):
    network = serializers.CharField(help_text="That of the newest version, if there is one.")
    curve = CurvePointSerializer(many=True, help_text="That network's versions, oldest first.")
    free = serializers.IntegerField(help_text="Images with no full label and no task under way.")
    scored = serializers.IntegerField(help_text="Those of them that the active model has scored.")
    weak_only = serializers.BooleanField(help_text="The project has weak labels or tasks, but no full ones.")
    new_lines = serializers.IntegerField(help_text="Accepted since the last run was started.")


class HoursField(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_HOURS, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(hours := super().to_internal_value(data)):
            self.fail("invalid")
        return hours


class BudgetSerializer(Serializer):
    hours = HoursField(required=False, help_text="Man-hours, with rework and review.")
    money = serializers.DecimalField(max_digits=14, decimal_places=2, min_value=Decimal(0), required=False)
    weak_only = serializers.BooleanField(default=False, help_text="Plan no full tasks.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("hours" in attrs) == ("money" in attrs):
            raise serializers.ValidationError(_('Give either "hours" or "money".'))
        return attrs


def _tasks() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=10**9, required=False)


class SelectionSerializer(Serializer):
    """The tasks to create of each kind: a count, or hours (without rework and review) and a maximum."""

    full_count = _tasks()
    weak_count = _tasks()
    confirm_count = _tasks()
    full_hours = HoursField(required=False)
    weak_hours = HoursField(required=False)
    confirm_hours = HoursField(required=False)
    full_most = _tasks()
    weak_most = _tasks()
    confirm_most = _tasks()
    seed = serializers.IntegerField(min_value=0, max_value=services.MAX_SEED, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if any(
            f"{kind}_count" in attrs and attrs.keys() & {f"{kind}_hours", f"{kind}_most"} for kind in Kind
        ):
            raise serializers.ValidationError(_("Give a count or hours for a kind of task, not both."))
        if not any(attrs.get(f"{kind}_{unit}") for kind in Kind for unit in ("count", "hours")):
            raise serializers.ValidationError(_("Give a count or hours for at least one kind of task."))
        return attrs


class IntervalSerializer(Serializer):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class PlannedKindSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField(help_text="The tasks that posting `selection` creates.")
    hours = serializers.FloatField(help_text="With rework and review.")
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)
    seconds_per_image = serializers.FloatField(help_text="Of a usual image, with rework and review.")
    assumed = serializers.BooleanField(help_text="Too few tasks have been timed, so that is the paper's.")


class PlanSerializer(Serializer):
    kinds = PlannedKindSerializer(many=True)
    selection = SelectionSerializer(help_text="Post this to `selection` to create the tasks.")
    hours_in_hand = serializers.FloatField(help_text="What the present tasks will take.")
    budget_left = serializers.DecimalField(
        max_digits=16,
        decimal_places=2,
        allow_null=True,
        help_text="Of the project's, after the present tasks.",
    )
    takes_all_photos = serializers.BooleanField(help_text="None is left for the rest of the budget.")
    expected_f = IntervalSerializer(
        allow_null=True, help_text="With its 90% range. Null with too few runs: the mix is then the paper's."
    )
    unscored = serializers.IntegerField(
        help_text="Free images that the model, if it chooses, has yet to score."
    )
    least_runs = serializers.IntegerField(help_text="On as many different amounts of labels.")


class TrialGroupSerializer(Serializer):
    tasks = serializers.IntegerField()
    seconds_per_line = serializers.FloatField(allow_null=True)
    agreement = serializers.FloatField(
        allow_null=True, help_text="The share of the model's lines that the first label also has."
    )


class SavingsSerializer(Serializer):
    with_prefill = TrialGroupSerializer()
    without = TrialGroupSerializer()
    least_tasks = serializers.IntegerField(help_text="What each group needs before there are figures.")
    seconds_saved = IntervalSerializer(allow_null=True, help_text="Per line, with its 95% interval.")
    let_through = IntervalSerializer(
        allow_null=True,
        help_text="The share of the model's lines that people keep only because it shows them.",
    )


class LearningView(APIView):
    @extend_schema(
        summary="F against man-hours, and what has been scored (admin)", responses=LearningSerializer
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(planner.learning_status(project_for(request, project_id, Role.ADMIN)))


class PlanView(APIView):
    @extend_schema(
        summary="The best mix of tasks for a budget (admin)",
        parameters=[BudgetSerializer],
        responses=PlanSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response(planner.plan(project, **query(BudgetSerializer, request)))


class SavingsView(APIView):
    @extend_schema(summary="What pre-fill saves and lets through (admin)", responses=SavingsSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(savings.savings(project_for(request, project_id, Role.ADMIN)))


class ScoringView(APIView):
    @extend_schema(
        summary="Score the images that may need a label, and order the weak tasks (admin)",
        request=None,
        responses={202: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        jobs.ensure_queued(project=project_for(request, project_id, Role.ADMIN), kind=JobKind.SCORE)
        return Response(status=202)


class SelectionView(APIView):
    @extend_schema(
        summary="Create so many tasks or hours, on the images that teach the model most (admin)",
        request=SelectionSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        job = start_selection(project=project, by=caller(request), **body(SelectionSerializer, request))
        return Response(JobSerializer(job).data, status=202)
