"""The model's suggestions of fields and signs, and how a project's values are distributed."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.bodies import Serializer, body
from annotation.api.labels import DescribedSerializer, LineSerializer
from annotation.api.open_photos import open_photo
from annotation.labeling.labels import MAX_LABELS
from annotation.learning import field_suggestions
from annotation.projects.models import Role
from annotation.reports import field_counts
from mlcore.fields.definitions import Scope


class LinesToDescribeSerializer(Serializer):
    lines = serializers.ListField(child=LineSerializer(), max_length=MAX_LABELS)


class DescriptionsSerializer(Serializer):
    lines = DescribedSerializer(many=True, help_text="One for each line that was sent.")


class ValueCountSerializer(Serializer):
    value = serializers.CharField(help_text="A choice's id, true, false, or for a text field, filled.")
    count = serializers.IntegerField()


class FieldCountSerializer(Serializer):
    id = serializers.CharField()
    scope = serializers.ChoiceField([scope.value for scope in Scope])
    values = ValueCountSerializer(many=True)
    empty = serializers.IntegerField(help_text="Legible lines, or photos, that have no value.")


class FieldCountsSerializer(Serializer):
    counts = FieldCountSerializer(many=True)
    lines = serializers.IntegerField(help_text="The legible lines of accepted full labels.")
    photos = serializers.IntegerField()
    signs = serializers.IntegerField()
    unindexed = serializers.IntegerField(help_text="Labels whose lines are not counted yet. Ask again.")


class SuggestFieldsView(APIView):
    @extend_schema(
        summary="Suggest the fields and signs of a photo's lines",
        description="It fills in what a line lists as `suggested`, or without that list, what it lacks.",
        request=LinesToDescribeSerializer,
        responses=DescriptionsSerializer,
    )
    def post(self, request: Request, **ids: int) -> Response:
        photo, lines = open_photo(request, **ids), body(LinesToDescribeSerializer, request)["lines"]
        return Response({"lines": field_suggestions.suggest(photo.project, photo.image, lines)})


class FieldCountsView(APIView):
    @extend_schema(
        summary="Count each field's values in the accepted labels (admin)", responses=FieldCountsSerializer
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(field_counts.of_project(project_for(request, project_id, Role.ADMIN)))
