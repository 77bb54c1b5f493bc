"""Endpoints for the reports on quality and on cost."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.projects.access import project_for
from annotation.projects.models import Role
from annotation.reports import dashboard, quality
from annotation.reports import serializers_campaign as serializers
from annotation.rest.bodies import PageQuerySerializer, page, page_shape, query


class QualityView(APIView):
    @extend_schema(
        summary="The error rate of accepted labels, and each person's scores (admin)",
        responses=serializers.QualitySerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(quality.summary(project_for(request, project_id, Role.ADMIN)))


class GoldView(APIView):
    @extend_schema(
        summary="Gold labels, and how people do on them (admin)",
        parameters=[PageQuerySerializer],
        responses=page_shape(serializers.GoldSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        labels = project_for(request, project_id, Role.ADMIN).accepted_labels.filter(gold=True)
        return Response(page(labels.select_related("image"), request, quality.gold_rows))


class PassCurveView(APIView):
    @extend_schema(
        summary="How often a chunk passes at each accuracy, under these or the saved settings (admin)",
        parameters=[serializers.CheckSettingsSerializer],
        responses=serializers.PassCurveSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        for name, value in query(serializers.CheckSettingsSerializer, request).items():
            setattr(project, name, value)
        return Response(quality.pass_curve(project))


class DashboardView(APIView):
    @extend_schema(
        summary="Hours and money by day, unit costs, backlog and forecast (admin)",
        responses=serializers.DashboardSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(dashboard.dashboard(project_for(request, project_id, Role.ADMIN)))
