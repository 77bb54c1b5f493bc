from decimal import Decimal

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.costs import services
from annotation.costs.models import Activity
from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.rest.bodies import IdField, Shape, body


class RateSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    per_hour = serializers.DecimalField(max_digits=10, decimal_places=2, min_value=Decimal(0))
    user_id = IdField(allow_null=True, required=False, help_text="Everybody, if null.")
    activity = serializers.ChoiceField(Activity.choices, allow_blank=True, required=False)
    starts_at = serializers.DateTimeField(read_only=True)


class RatesView(APIView):
    @extend_schema(summary="Pay rates, newest first (admin)", responses=RateSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        rates = project_for(request, project_id, Role.ADMIN).rates.order_by("-pk")
        return Response(RateSerializer(rates, many=True).data)

    @extend_schema(
        summary="Set a rate from now on (admin)", request=RateSerializer, responses={201: RateSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        rate = services.set_rate(project=project, by=caller(request), **body(RateSerializer, request))
        return Response(RateSerializer(rate).data, status=201)


class RateView(APIView):
    @extend_schema(summary="Delete a rate that was entered by mistake (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, rate_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.delete_rate(project=project, by=caller(request), rate_id=rate_id)
        return Response(status=204)
