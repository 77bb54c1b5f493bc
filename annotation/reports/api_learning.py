"""Endpoints for planning the next labels, and for what pre-fill saves."""

from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.labeling.models import Kind
from annotation.learning.serializers import HoursField, SelectionSerializer
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.reports import planner, savings
from annotation.rest.bodies import Shape, query


class IntervalSerializer(Shape):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class CurvePointSerializer(Shape):
    version = serializers.IntegerField()
    hours = serializers.FloatField(help_text="What people spent here on the labels that it learnt from.")
    f = serializers.FloatField(help_text="End to end, on val.")
    flattered = serializers.BooleanField(help_text="Some val labels began as a model's suggestions.")


class LearningSerializer(Shape):
    network = serializers.CharField(help_text="That of the newest version, if there is one.")
    curve = CurvePointSerializer(many=True, help_text="That network's versions, oldest first.")
    free = serializers.IntegerField(help_text="Images with no full label and no task under way.")
    scored = serializers.IntegerField(help_text="Those of them that the active model has scored.")
    new_lines = serializers.IntegerField(help_text="Accepted since the last run was started.")


class BudgetSerializer(Shape):
    hours = HoursField(required=False, help_text="Man-hours, with rework and review.")
    money = serializers.DecimalField(max_digits=14, decimal_places=2, min_value=Decimal(0), required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(_('Give either "hours" or "money".'))
        return attrs


class PlannedKindSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField(help_text="The tasks that posting `selection` creates.")
    hours = serializers.FloatField(help_text="With rework and review.")
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)
    seconds_per_image = serializers.FloatField(help_text="Of a usual image, with rework and review.")
    assumed = serializers.BooleanField(help_text="Too few tasks have been timed, so that is the paper's.")


class PlanSerializer(Shape):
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


class TrialGroupSerializer(Shape):
    tasks = serializers.IntegerField()
    seconds_per_line = serializers.FloatField(allow_null=True)
    agreement = serializers.FloatField(
        allow_null=True, help_text="The share of the model's lines that the first label also has."
    )


class SavingsSerializer(Shape):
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
        return Response(planner.state(project_for(request, project_id, Role.ADMIN)))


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
