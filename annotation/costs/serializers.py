from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.accounts.api import PersonSerializer
from annotation.costs import pricing, selectors
from annotation.costs.models import Activity, Per, Rate
from annotation.costs.payroll import ADJUSTMENT, Payroll
from annotation.rest.bodies import IdField, Shape

PAID_FOR = [*Activity.values, ADJUSTMENT]


@extend_schema_field(OpenApiTypes.STR)
class CentsField(serializers.Field[int, str, str, Any]):
    """An amount of money, given as a whole number of cents and shown as a decimal."""

    def to_representation(self, value: int) -> str:
        return str(pricing.money(value))


class DayField(serializers.DateField):
    def to_internal_value(self, value: date | str) -> date:
        if not 2000 <= (day := super().to_internal_value(value)).year < 2200:
            raise serializers.ValidationError(_("The year must be between 2000 and 2199."))
        return day


class NewRateSerializer(Shape):
    amount = serializers.DecimalField(max_digits=10, decimal_places=4, min_value=Decimal(0))
    per = serializers.ChoiceField(Per.choices, default=Per.HOUR.value)
    user_id = IdField(allow_null=True, required=False, help_text="Everybody, if null.")
    activity = serializers.ChoiceField(Activity.choices, allow_blank=True, required=False)
    starts_on = DayField(
        allow_null=True, required=False, help_text="If null, it holds from now, and for work without a rate."
    )


class RateSerializer(Shape):
    id = serializers.IntegerField()
    amount = serializers.DecimalField(max_digits=12, decimal_places=4)
    currency = serializers.CharField(source="project.currency")
    per = serializers.ChoiceField(Per.choices)
    user_id = serializers.IntegerField(allow_null=True)
    username = serializers.CharField(source="user.username", allow_null=True)
    activity = serializers.ChoiceField(Activity.choices, allow_blank=True)
    starts_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    deletable = serializers.SerializerMethodField()

    def get_deletable(self, rate: Rate) -> bool:
        return selectors.may_delete(rate)


class AdjustmentSerializer(Shape):
    user_id = IdField()
    amount = serializers.DecimalField(max_digits=12, decimal_places=2, help_text="Negative for a deduction.")
    reason = serializers.CharField(max_length=500)
    day = DayField(required=False, allow_null=True, help_text="Today, if null.")


class DaysSerializer(Shape):
    first_day = DayField(required=False, help_text="By default, the first of the open period.")
    last_day = DayField(required=False, help_text="By default, today.")


class PayrollFileSerializer(DaysSerializer):
    format = serializers.ChoiceField(["csv", "xlsx"])
    language = serializers.ChoiceField(["en", "zh-Hans"], required=False, help_text="Of the headings.")


class PayrollLineSerializer(Shape):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    activity = serializers.ChoiceField(PAID_FOR)
    milliseconds = serializers.IntegerField()
    items = serializers.IntegerField()
    rate = serializers.DecimalField(max_digits=12, decimal_places=4, allow_null=True)
    per = serializers.ChoiceField(Per.choices, allow_null=True)
    amount = CentsField(source="cents")
    reason = serializers.CharField()


class PayeeSerializer(Shape):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    amount = CentsField(source="cents")


class PayrollSerializer(Shape):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    currency = serializers.CharField()
    total = CentsField(source="cents")
    people = PayeeSerializer(many=True, source="by_person")
    lines = PayrollLineSerializer(many=True)
    unpriced = serializers.BooleanField(help_text="Some of the work has no rate, so the total leaves it out.")
    payees = serializers.SerializerMethodField(help_text="All who can be paid, also former members.")

    @extend_schema_field(PersonSerializer(many=True))
    def get_payees(self, payroll: Payroll) -> Any:
        return PersonSerializer(self.context["payees"], many=True).data


class PeriodSerializer(Shape):
    first_day = serializers.DateField(read_only=True)
    last_day = DayField()
    expected_total = serializers.DecimalField(
        max_digits=16,
        decimal_places=2,
        required=False,
        write_only=True,
        help_text="The total that you have seen. If it has changed, nothing is closed.",
    )
    total = CentsField(source="cents", read_only=True)
