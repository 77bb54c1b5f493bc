"""Pay rates."""

from decimal import Decimal

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body
from annotation.api.payroll import DayField
from annotation.costs import selectors
from annotation.costs.models import Activity, Per, Rate
from annotation.costs.services import pay
from annotation.projects.models import Role


class NewRateSerializer(Serializer):
    amount = serializers.DecimalField(max_digits=10, decimal_places=4, min_value=Decimal(0))
    per = serializers.ChoiceField(Per.choices, default=Per.HOUR.value)
    user_id = IdField(allow_null=True, required=False, help_text="Everybody, if null.")
    activity = serializers.ChoiceField(Activity.choices, allow_blank=True, required=False)
    starts_on = DayField(
        allow_null=True, required=False, help_text="If null, it holds from now, and for work without a rate."
    )


class RateSerializer(Serializer):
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


class RatesView(APIView):
    @extend_schema(summary="Pay rates, newest first (admin)", responses=RateSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        rates = project_for(request, project_id, Role.ADMIN).rates.select_related("user").order_by("-pk")
        return Response(RateSerializer(rates, many=True).data)

    @extend_schema(
        summary="Set a rate (admin)",
        request=NewRateSerializer,
        responses={201: RateSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        given = body(NewRateSerializer, request, shown_as=RateSerializer)
        rate = pay.set_rate(project=project, by=caller(request), **given)
        return Response(RateSerializer(rate).data, status=201)


class RateView(APIView):
    @extend_schema(
        summary="Delete a rate before it starts, or within an hour of setting it (admin)",
        responses={204: None},
    )
    def delete(self, request: Request, project_id: int, rate_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        pay.delete_rate(project=project, by=caller(request), rate_id=rate_id)
        return Response(status=204)
