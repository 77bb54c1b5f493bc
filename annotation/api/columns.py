"""The further columns of photos, such as an external id, a place or a date."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.images import CountSerializer
from annotation.api.imports import BoundedMultiPartParser
from annotation.datasets import columns
from annotation.projects.models import Role
from mlcore.formats.column_sheets import MAX_NAME


class ColumnNameSerializer(Serializer):
    name = serializers.CharField(max_length=MAX_NAME)


class ColumnSerializer(ColumnNameSerializer):
    photos = serializers.IntegerField(help_text="Those with a value in it.")


class ColumnSheetSerializer(Serializer):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, TSV or XLSX, with a row of headings.")
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="", help_text="Of the file.")


class ColumnReportSerializer(Serializer):
    columns = serializers.ListField(child=serializers.CharField())
    photos = serializers.IntegerField()
    problem_count = serializers.IntegerField(help_text="Rows and cells that were left out.")
    problems = serializers.ListField(child=serializers.CharField(), help_text="The first of those.")


class ColumnsView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(summary="The photos' further columns (admin)", responses=ColumnSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        counts = columns.counts(project_for(request, project_id, Role.ADMIN))
        return Response([{"name": name, "photos": count} for name, count in counts.items()])

    @extend_schema(
        summary="Add or update columns from a sheet (admin)",
        request=ColumnSheetSerializer,
        responses=ColumnReportSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project, asked = project_for(request, project_id, Role.ADMIN), body(ColumnSheetSerializer, request)
        file = asked["file"]
        report = columns.add(
            project=project, by=caller(request), file=file.file, name=file.name, encoding=asked["encoding"]
        )
        return Response(asdict(report))


class RemoveColumnView(APIView):
    @extend_schema(summary="Delete a column (admin)", request=ColumnNameSerializer, responses=CountSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        name = body(ColumnNameSerializer, request)["name"]
        return Response({"count": columns.remove(project=project, by=caller(request), name=name)})
