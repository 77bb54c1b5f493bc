"""The shapes of the reports on quality and on cost."""

from typing import Any

from rest_framework import serializers

from annotation.costs.serializers import PAID_FOR
from annotation.labeling.models import Kind
from annotation.projects.models import Pause, Project
from annotation.rest.bodies import Shape


def _money(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=16, decimal_places=2, **options)


def _percentages(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), **options)


class ErrorRateSerializer(Shape):
    rate = serializers.FloatField(help_text="The share of the units that is wrong.")
    low = serializers.FloatField(help_text="Of its 95% interval.")
    high = serializers.FloatField()
    units = serializers.IntegerField()


class KindErrorRateSerializer(ErrorRateSerializer):
    kind = serializers.ChoiceField(Kind.choices)


class OpinionsSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField()
    conflicts = serializers.IntegerField(help_text="Images on which the two differ.")
    lines = serializers.IntegerField()
    differing = serializers.IntegerField()


class ScoreSerializer(Shape):
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()


class PersonQualitySerializer(Shape):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    paused = serializers.ChoiceField(Pause.choices, allow_blank=True)
    checks = ScoreSerializer()
    gold = ScoreSerializer()
    opinions = ScoreSerializer()


class QualitySerializer(Shape):
    error_rate = ErrorRateSerializer(allow_null=True, help_text="Of all labels that checks have accepted.")
    kinds = KindErrorRateSerializer(many=True)
    uncovered_labels = serializers.IntegerField(help_text="Accepted without review: imported, or made alone.")
    opinions = OpinionsSerializer(many=True)
    people = PersonQualitySerializer(many=True)


class GoldSerializer(ScoreSerializer):
    image = serializers.IntegerField()
    name = serializers.CharField()
    thumbnail = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    answers = serializers.IntegerField()


class CheckSettingsSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = [
            "review_plan",
            "full_chunk_size",
            "weak_chunk_size",
            "sample_percent",
            "sample_floor",
            "pass_percent",
        ]


class PassCurveSerializer(Shape):
    lines_per_image = serializers.FloatField()
    accuracy = _percentages(help_text="A chunk's true accuracy. The other lists say how often it passes.")
    full = _percentages(help_text="With independent errors.")
    full_clustered = _percentages(help_text="If each image is either all right or all wrong.")
    weak = _percentages()


class DayActivitySerializer(Shape):
    activity = serializers.ChoiceField(PAID_FOR)
    seconds = serializers.FloatField()
    cost = _money()
    images = serializers.IntegerField(help_text="Accepted.")


class DaySerializer(Shape):
    day = serializers.DateField()
    activities = DayActivitySerializer(many=True)


class UnitCostSerializer(Shape):
    """All work on a kind, rework and review included, over its accepted images and lines."""

    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.IntegerField()
    lines = serializers.IntegerField()
    seconds_per_image = serializers.FloatField(allow_null=True)
    seconds_per_line = serializers.FloatField(allow_null=True)
    cost_per_image = serializers.FloatField(allow_null=True)
    cost_per_line = serializers.FloatField(allow_null=True)
    paper_seconds = serializers.FloatField(allow_null=True, help_text="Per image, in the C-SVT campaign.")


class BacklogSerializer(Shape):
    chunks = serializers.IntegerField()
    images = serializers.IntegerField(help_text="Sampled, and without a verdict.")
    seconds = serializers.FloatField(allow_null=True, help_text="At the reviewers' pace so far.")
    oldest_hours = serializers.FloatField(allow_null=True)


class ForecastSerializer(Shape):
    images = serializers.IntegerField(help_text="Tasks that are not accepted yet.")
    seconds = serializers.FloatField()
    cost_to_come = _money()
    total_cost = _money()
    seconds_a_day = serializers.FloatField()
    end_day = serializers.DateField(allow_null=True)
    assumed = serializers.BooleanField(help_text="For some kind, the paper's pace stands in for your own.")


class DashboardSerializer(Shape):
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
