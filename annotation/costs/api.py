import io
from datetime import date
from typing import Any

from django.http import FileResponse
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.costs import payroll, selectors, serializers, sheets
from annotation.costs.services import pay
from annotation.projects.access import project_for
from annotation.projects.models import Project, Role
from annotation.rest.bodies import body, query
from mlcore.messages import InputError

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class RatesView(APIView):
    @extend_schema(summary="Pay rates, newest first (admin)", responses=serializers.RateSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        rates = project_for(request, project_id, Role.ADMIN).rates.select_related("user").order_by("-pk")
        return Response(serializers.RateSerializer(rates, many=True).data)

    @extend_schema(
        summary="Set a rate (admin)",
        request=serializers.NewRateSerializer,
        responses={201: serializers.RateSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        given = body(serializers.NewRateSerializer, request, shown_as=serializers.RateSerializer)
        rate = pay.set_rate(project=project, by=caller(request), **given)
        return Response(serializers.RateSerializer(rate).data, status=201)


class RateView(APIView):
    @extend_schema(
        summary="Delete a rate before it starts, or within an hour of setting it (admin)",
        responses={204: None},
    )
    def delete(self, request: Request, project_id: int, rate_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        pay.delete_rate(project=project, by=caller(request), rate_id=rate_id)
        return Response(status=204)


class AdjustmentsView(APIView):
    @extend_schema(
        summary="Add to somebody's pay, or deduct from it (admin)",
        request=serializers.AdjustmentSerializer,
        responses={204: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        pay.adjust(project=project, by=caller(request), **body(serializers.AdjustmentSerializer, request))
        return Response(status=204)


def _days(project: Project, asked: dict[str, Any]) -> tuple[date, date]:
    first_day = asked.get("first_day") or selectors.first_unpaid_day(project)
    last_day = asked.get("last_day") or max(project.today(), first_day)
    if last_day < first_day:
        raise InputError(_("The last day comes before the first."))
    return first_day, last_day


class PayrollView(APIView):
    @extend_schema(
        summary="What each person is owed for a run of days (admin)",
        parameters=[serializers.DaysSerializer],
        responses=serializers.PayrollSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        days = _days(project, query(serializers.DaysSerializer, request))
        payees = selectors.payees(project).order_by("username")
        return Response(
            serializers.PayrollSerializer(payroll.of(project, *days), context={"payees": payees}).data
        )


class PayrollFileView(APIView):
    @extend_schema(
        summary="The payroll as a CSV or XLSX file (admin)",
        parameters=[serializers.PayrollFileSerializer],
        responses={(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()},
    )
    def get(self, request: Request, project_id: int) -> FileResponse:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(serializers.PayrollFileSerializer, request)
        days, ending = _days(project, asked), asked["format"]
        owed = payroll.of(project, *days)
        with translation.override(asked.get("language", translation.get_language())):
            csv = ending == "csv"
            content = (
                sheets.as_csv(owed) if csv else sheets.as_xlsx(owed, payroll.of(project, *days, daily=True))
            )
        name = f"payroll-{days[0]}-{days[1]}.{ending}"
        return FileResponse(
            io.BytesIO(content), as_attachment=True, filename=name, content_type=CONTENT_TYPES[ending]
        )


class PeriodsView(APIView):
    @extend_schema(
        summary="Closed periods, newest first (admin)", responses=serializers.PeriodSerializer(many=True)
    )
    def get(self, request: Request, project_id: int) -> Response:
        periods = project_for(request, project_id, Role.ADMIN).periods.order_by("-first_day")
        return Response(serializers.PeriodSerializer(periods, many=True).data)

    @extend_schema(
        summary="Close the pay of all open days up to one, for good (admin)",
        request=serializers.PeriodSerializer,
        responses={201: serializers.PeriodSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        period = pay.close_period(
            project=project, by=caller(request), **body(serializers.PeriodSerializer, request)
        )
        return Response(serializers.PeriodSerializer(period).data, status=201)
