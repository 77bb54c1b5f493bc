"""Payroll, adjustments and closed periods."""

import io
from datetime import date
from typing import Any

from django.http import FileResponse
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body, query
from annotation.api.sessions import PersonSerializer
from annotation.costs import payroll, pricing, selectors, sheets
from annotation.costs.models import Activity, Per
from annotation.costs.payroll import ADJUSTMENT, Payroll
from annotation.costs.services import pay
from annotation.projects.models import Project, Role
from mlcore.messages import InputError

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
PAID_FOR = [*Activity.values, ADJUSTMENT]


class DayField(serializers.DateField):
    def to_internal_value(self, value: date | str) -> date:
        if not 2000 <= (day := super().to_internal_value(value)).year < 2200:
            raise serializers.ValidationError(_("The year must be between 2000 and 2199."))
        return day


class AdjustmentSerializer(Serializer):
    user_id = IdField()
    amount = serializers.DecimalField(max_digits=12, decimal_places=2, help_text="Negative for a deduction.")
    reason = serializers.CharField(max_length=500)
    day = DayField(required=False, allow_null=True, help_text="Today, if null.")


class DaysSerializer(Serializer):
    first_day = DayField(required=False, help_text="By default, the first of the open period.")
    last_day = DayField(required=False, help_text="By default, today.")


@extend_schema_field(OpenApiTypes.STR)
class CentsField(serializers.Field[int, str, str, Any]):
    """An amount of money, given as a whole number of cents and shown as a decimal."""

    def to_representation(self, value: int) -> str:
        return str(pricing.money(value))


class PayrollLineSerializer(Serializer):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    activity = serializers.ChoiceField(PAID_FOR)
    milliseconds = serializers.IntegerField()
    items = serializers.IntegerField()
    rate = serializers.DecimalField(max_digits=12, decimal_places=4, allow_null=True)
    per = serializers.ChoiceField(Per.choices, allow_null=True)
    amount = CentsField(source="cents")
    reason = serializers.CharField()


class PayeeSerializer(Serializer):
    user_id = serializers.IntegerField()
    username = serializers.CharField()
    amount = CentsField(source="cents")


class PayrollSerializer(Serializer):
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


class PayrollFileSerializer(DaysSerializer):
    format = serializers.ChoiceField(["csv", "xlsx"])
    language = serializers.ChoiceField(["en", "zh-Hans"], required=False, help_text="Of the headings.")


class PeriodSerializer(Serializer):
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


def _days(project: Project, asked: dict[str, Any]) -> tuple[date, date]:
    first_day = asked.get("first_day") or selectors.first_unpaid_day(project)
    last_day = asked.get("last_day") or max(project.today(), first_day)
    if last_day < first_day:
        raise InputError(_("The end date is before the start date."))
    return first_day, last_day


class AdjustmentsView(APIView):
    @extend_schema(
        summary="Add to somebody's pay, or deduct from it (admin)",
        request=AdjustmentSerializer,
        responses={204: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        pay.adjust(project=project, by=caller(request), **body(AdjustmentSerializer, request))
        return Response(status=204)


class PayrollView(APIView):
    @extend_schema(
        summary="What each person is owed for a run of days (admin)",
        parameters=[DaysSerializer],
        responses=PayrollSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        days = _days(project, query(DaysSerializer, request))
        payees = selectors.payees(project).order_by("username")
        return Response(
            PayrollSerializer(payroll.payroll_for(project, *days), context={"payees": payees}).data
        )


class PayrollFileView(APIView):
    @extend_schema(
        summary="The payroll as a CSV or XLSX file (admin)",
        parameters=[PayrollFileSerializer],
        responses={(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()},
    )
    def get(self, request: Request, project_id: int) -> FileResponse:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(PayrollFileSerializer, request)
        days, ending = _days(project, asked), asked["format"]
        owed = payroll.payroll_for(project, *days)
        with translation.override(asked.get("language", translation.get_language())):
            csv = ending == "csv"
            content = (
                sheets.as_csv(owed)
                if csv
                else sheets.as_xlsx(owed, payroll.payroll_for(project, *days, daily=True))
            )
        name = f"payroll-{days[0]}-{days[1]}.{ending}"
        return FileResponse(
            io.BytesIO(content), as_attachment=True, filename=name, content_type=CONTENT_TYPES[ending]
        )


class PeriodsView(APIView):
    @extend_schema(summary="Closed periods, newest first (admin)", responses=PeriodSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        periods = project_for(request, project_id, Role.ADMIN).periods.order_by("-first_day")
        return Response(PeriodSerializer(periods, many=True).data)

    @extend_schema(
        summary="Close the pay of all open days up to one, for good (admin)",
        request=PeriodSerializer,
        responses={201: PeriodSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        period = pay.close_period(project=project, by=caller(request), **body(PeriodSerializer, request))
        return Response(PeriodSerializer(period).data, status=201)
