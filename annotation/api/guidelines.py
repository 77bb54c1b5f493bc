"""A project's guidelines, with their pictures and examples."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.imports import BoundedMultiPartParser
from annotation.api.labels import LabelsSerializer
from annotation.api.photos import PhotoSerializer
from annotation.guidance import guidelines
from annotation.labeling.labels import MAX_LABELS
from annotation.labeling.models import Annotation
from annotation.projects.models import Project, Role
from annotation.reports import guidance


class ExampleSerializer(Serializer):
    id = serializers.IntegerField()
    is_right = serializers.BooleanField()
    note = serializers.CharField(allow_blank=True)
    is_whole = serializers.BooleanField(help_text="If not, `labels` has one line of the label.")
    photo = PhotoSerializer()
    labels = LabelsSerializer()


class NewExampleSerializer(Serializer):
    line = serializers.IntegerField(min_value=0, max_value=MAX_LABELS, allow_null=True, default=None)
    is_right = serializers.BooleanField()
    note = serializers.CharField(max_length=500, allow_blank=True, default="")


class GuidelinesVersionSerializer(Serializer):
    version = serializers.CharField(max_length=16, allow_blank=True)


class GuidelinesSerializer(GuidelinesVersionSerializer):
    text = serializers.CharField(allow_blank=True, help_text="Markdown: the project's `guidelines`.")
    examples = ExampleSerializer(many=True)
    is_new = serializers.BooleanField(help_text="The caller has not seen this version.")


class NewPictureSerializer(Serializer):
    file = serializers.FileField()


class PictureSerializer(Serializer):
    address = serializers.CharField(help_text="For Markdown, as in ![](pictures/KEY).")


class GuidelinesView(APIView):
    @extend_schema(summary="The guidelines and their examples", responses=GuidelinesSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        return Response(guidance.guidelines_for(Project.objects.get(pk=project_id), caller(request), role))


class SeenGuidelinesView(APIView):
    @extend_schema(
        summary="Say that you have seen this version",
        request=GuidelinesVersionSerializer,
        responses={204: None},
    )
    def put(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ANNOTATOR)
        guidelines.mark_seen(caller(request), project, body(GuidelinesVersionSerializer, request)["version"])
        return Response(status=204)


class PicturesView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(
        summary="Add a picture for the guidelines (admin)",
        request=NewPictureSerializer,
        responses={201: PictureSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        picture = guidelines.add_picture(project, body(NewPictureSerializer, request)["file"])
        return Response({"address": f"pictures/{picture.key}"}, status=201)


class PictureView(APIView):
    @extend_schema(
        summary="A picture of the guidelines", responses={(200, "image/jpeg"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, project_id: int, picture: str) -> HttpResponse:
        data = project_for(request, project_id, Role.ANNOTATOR).pictures.get(key=picture).data
        return HttpResponse(bytes(data), "image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


class ExamplesView(APIView):
    @extend_schema(
        summary="Use a label, or one of its lines, as an example (admin)",
        request=NewExampleSerializer,
        responses={201: ExampleSerializer},
    )
    def post(self, request: Request, label_id: int) -> Response:
        label = Annotation.objects.select_related("image").get(pk=label_id)
        require(request, label.image.project_id, Role.ADMIN)
        made = guidelines.add_example(
            annotation=label, by=caller(request), **body(NewExampleSerializer, request)
        )
        return Response(guidance.example_row(made), status=201)


class ExampleView(APIView):
    @extend_schema(summary="Remove an example (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, example_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        guidelines.remove_example(project=project, by=caller(request), example_id=example_id)
        return Response(status=204)
