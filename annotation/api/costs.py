"""Hours and their cost."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.bodies import Serializer
from annotation.api.payroll import PAID_FOR
from annotation.costs.models import Activity
from annotation.labeling.models import Kind
from annotation.projects.models import Role
from annotation.reports import dashboard, hours


class HoursRowSerializer(Serializer):
    username = serializers.CharField()
    activity = serializers.ChoiceField(Activity.choices)
    seconds = serializers.FloatField()
    items = serializers.IntegerField(
        help_text="Accepted labels, gold tasks and second opinions, or verdicts."
    )
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)


class HoursSerializer(Serializer):
    currency = serializers.CharField()
    seconds = serializers.FloatField()
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)
    adjustments = serializers.DecimalField(max_digits=16, decimal_places=2, help_text="Part of the cost.")
    rows = HoursRowSerializer(many=True)


def _money(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=16, decimal_places=2, **options)


class DayActivitySerializer(Serializer):
    activity = serializers.ChoiceField(PAID_FOR)
    seconds = serializers.FloatField()
    cost = _money()
    images = serializers.IntegerField(help_text="Accepted.")


class DaySerializer(Serializer):
    day = serializers.DateField()
    activities = DayActivitySerializer(many=True)


class UnitCostSerializer(Serializer):
    """The cost of one kind of label: all its work, rework and review, over its accepted images and lines."""

    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField()
    lines = serializers.IntegerField()
    seconds_per_image = serializers.FloatField(allow_null=True)
    seconds_per_line = serializers.FloatField(allow_null=True)
    cost_per_image = serializers.FloatField(allow_null=True)
    cost_per_line = serializers.FloatField(allow_null=True)
    paper_seconds = serializers.FloatField(allow_null=True, help_text="Per image, in the C-SVT campaign.")


class BacklogSerializer(Serializer):
    chunks = serializers.IntegerField()
    images = serializers.IntegerField(help_text="Sampled, and without a verdict.")
    seconds = serializers.FloatField(allow_null=True, help_text="At the reviewers' pace so far.")
    oldest_hours = serializers.FloatField(allow_null=True)


class ForecastSerializer(Serializer):
    images = serializers.IntegerField(help_text="Tasks that are not accepted yet.")
    seconds = serializers.FloatField()
    cost_to_come = _money()
    total_cost = _money()
    seconds_a_day = serializers.FloatField()
    end_day = serializers.DateField(allow_null=True)
    assumed = serializers.BooleanField(help_text="For some kind, the paper's pace stands in for your own.")


class DashboardSerializer(Serializer):
    currency = serializers.CharField()
    seconds = serializers.FloatField()
    spent = _money()
    committed = _money(help_text="For items that are submitted and not yet accepted.")
    out_of_budget = serializers.BooleanField(help_text="Those two reach the budget, so nobody gets tasks.")
    unpriced_seconds = serializers.FloatField()
    rework_share = serializers.FloatField(allow_null=True, help_text="Of all labelling time.")
    rework_cost = _money()
    days = DaySerializer(many=True)
    kinds = UnitCostSerializer(many=True)
    backlog = BacklogSerializer()
    forecast = ForecastSerializer()


class HoursView(APIView):
    @extend_schema(summary="Hours and cost by person and activity (admin)", responses=HoursSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(hours.by_person(project_for(request, project_id, Role.ADMIN)))


class DashboardView(APIView):
    @extend_schema(
        summary="Hours and money by day, unit costs, backlog and forecast (admin)",
        responses=DashboardSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(dashboard.dashboard(project_for(request, project_id, Role.ADMIN)))
