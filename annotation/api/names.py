"""A project's known names: the admins' list, and completing what an annotator types."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body, query
from annotation.api.imports import BoundedMultiPartParser
from annotation.api.open_photos import open_photo
from annotation.names import lists, lookup, services
from annotation.projects.models import Role
from mlcore.formats import name_lists

MAX_TYPED = 200
SHOWN = 50


class TypedSerializer(Serializer):
    text = serializers.CharField(max_length=MAX_TYPED, help_text="What has been typed so far.")


class CompletionsSerializer(Serializer):
    names = serializers.ListField(child=serializers.CharField())


class NameSearchSerializer(Serializer):
    text = serializers.CharField(
        max_length=MAX_TYPED, allow_blank=True, default="", help_text="To search for."
    )


class KnownNameSerializer(Serializer):
    text = serializers.CharField()
    listed = serializers.BooleanField()
    photos = serializers.IntegerField(help_text="How many have it as an accepted keyword.")


class KnownNamesSerializer(Serializer):
    listed = serializers.IntegerField(help_text="The size of the list.")
    keywords = serializers.IntegerField(help_text="How many different accepted keywords count as names.")
    names = KnownNameSerializer(many=True, help_text="The first that match.")
    more = serializers.BooleanField(help_text="Further names match.")
    problem = serializers.CharField(help_text="Why the list can't be used, if so.")


class NewNamesSerializer(Serializer):
    file = serializers.FileField(required=False, allow_empty_file=True, help_text="Text, CSV, TSV or XLSX.")
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="", help_text="Of the file.")
    names = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)
    replace = serializers.BooleanField(default=False, help_text="They take the place of the list.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("names" in attrs):
            raise serializers.ValidationError(_('Give "file" or "names".'))
        return attrs


class NamesReportSerializer(Serializer):
    added = serializers.IntegerField()
    known = serializers.IntegerField(help_text="They were in the list already.")
    listed = serializers.IntegerField(help_text="The size of the list now.")
    duplicates = serializers.IntegerField()
    problem_count = serializers.IntegerField(help_text="Rows that gave no name.")
    problems = serializers.ListField(child=serializers.CharField(), help_text="The first of those.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="How the file was understood.")


class RemovedNameSerializer(Serializer):
    name = serializers.CharField(max_length=MAX_TYPED)


class NamesView(APIView):
    parser_classes = [*api_settings.DEFAULT_PARSER_CLASSES, BoundedMultiPartParser]

    @extend_schema(
        summary="Count and search the known names (admin)",
        parameters=[NameSearchSerializer],
        responses=KnownNamesSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        current = lookup.CurrentNames(project.pk)
        found = current.matching(query(NameSearchSerializer, request)["text"], SHOWN + 1)
        names = [{"text": name, "listed": current.is_listed(name), "photos": uses} for name, uses in found]
        counts = {"listed": lists.size(project), "keywords": current.keyword_count()}
        return Response(
            counts | {"names": names[:SHOWN], "more": len(names) > SHOWN, "problem": current.problem}
        )

    @extend_schema(
        summary="Add to the list of known names, or replace it (admin)",
        request=NewNamesSerializer,
        responses=NamesReportSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project, asked = project_for(request, project_id, Role.ADMIN), body(NewNamesSerializer, request)
        if "file" in asked:
            given = name_lists.read(asked["file"].file, asked["file"].name, asked["encoding"])
        else:
            given = name_lists.of_texts(asked["names"])
        report = services.add(project=project, by=caller(request), given=given, replace=asked["replace"])
        return Response(NamesReportSerializer(report).data)

    @extend_schema(summary="Clear the list of known names (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int) -> Response:
        services.clear(project=project_for(request, project_id, Role.ADMIN), by=caller(request))
        return Response(status=204)


class RemoveNameView(APIView):
    @extend_schema(
        summary="Remove a known name, be it listed or a keyword (admin)",
        request=RemovedNameSerializer,
        responses={204: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.remove(project=project, by=caller(request), **body(RemovedNameSerializer, request))
        return Response(status=204)


class CompletionsView(APIView):
    @extend_schema(
        summary="Complete typed text from the known names",
        description="At most eight: those that begin with the text, then those that contain it. "
        "A lease that has ended gets none.",
        parameters=[TypedSerializer],
        responses=CompletionsSerializer,
    )
    def get(self, request: Request, **ids: int) -> Response:
        photo = open_photo(request, **ids)
        typed = query(TypedSerializer, request)["text"]
        return Response({"names": [] if photo.is_closed else lookup.complete(photo.image, typed)})
