"""The gallery: a project's images, and one image's labels and history."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import (
    IdField,
    PageQuerySerializer,
    Serializer,
    body,
    page,
    page_serializer,
    query,
)
from annotation.api.labels import LabelsSerializer, LineSerializer, PointsField
from annotation.api.photos import PhotoSerializer
from annotation.images import services as images
from annotation.images.models import Image, Privacy, Split
from annotation.labeling.models import Kind, Purpose, Reason, Route
from annotation.projects.models import Role
from annotation.reports import gallery, history
from annotation.reports.gallery import STAGES, STANDINGS
from annotation.reports.history import EVENTS
from annotation.workflows import erasure


class GalleryQuerySerializer(PageQuerySerializer):
    stage = serializers.ChoiceField(STAGES, required=False)
    kind = serializers.ChoiceField(Kind.choices, required=False, help_text="Of its label or task.")
    person = IdField(required=False, help_text="Somebody who labelled or added it.")
    split = serializers.ChoiceField(Split.choices, required=False)
    tag = serializers.CharField(max_length=50, required=False)
    text = serializers.CharField(
        max_length=200, required=False, help_text="Part of its name, or of an accepted line."
    )


class CardSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    thumbnail = serializers.CharField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    outlines = serializers.ListField(child=PointsField())
    privacy = serializers.ChoiceField(Privacy.choices)
    tags = serializers.ListField(child=serializers.CharField())
    split = serializers.ChoiceField(Split.choices, allow_null=True)
    full = serializers.ChoiceField(STANDINGS, allow_null=True)
    weak = serializers.ChoiceField(STANDINGS, allow_null=True)
    confirm = serializers.ChoiceField(STANDINGS, allow_null=True)


class AnnotationSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Null if imported.")
    purpose = serializers.ChoiceField(Purpose.choices)
    correction = serializers.BooleanField(help_text="A reviewer's, of an earlier one.")
    accepted = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    labels = LabelsSerializer()


class SuggestionSerializer(Serializer):
    model_version = serializers.IntegerField(allow_null=True, help_text="0 is pretrained; null is imported.")
    former_model = serializers.CharField(
        allow_blank=True, help_text="The pretrained model that made it, if the site has left that."
    )
    matches = LineSerializer(many=True, help_text="Boxes found for the weak label's keywords.")
    readings = LineSerializer(many=True)


class CoverSerializer(Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(["face", "plate"])
    points = PointsField()
    by = serializers.CharField(allow_null=True, help_text="Null if a detector found it.")


class EventSerializer(Serializer):
    what = serializers.ChoiceField(EVENTS)
    at = serializers.DateTimeField()
    who = serializers.CharField(allow_null=True)
    kind = serializers.ChoiceField(Kind.choices, allow_null=True)
    purpose = serializers.ChoiceField(Purpose.choices, help_text="Of the task that was labelled or skipped.")
    note = serializers.CharField()


class TaskChoiceSerializer(Serializer):
    """Why a task was chosen. Both are blank for one that an admin made and no model has ordered."""

    kind = serializers.ChoiceField(Kind.choices)
    route = serializers.ChoiceField(Route.choices, allow_blank=True)
    reason = serializers.ChoiceField(Reason.choices, allow_blank=True)


class AppraisalSerializer(Serializer):
    model_version = serializers.IntegerField()
    doubt = serializers.FloatField(help_text="The chance that the model misreads the prominent text.")
    line_doubt = serializers.FloatField(help_text="That it misreads or misses its most doubtful line.")


class ImageDetailSerializer(CardSerializer):
    choices = TaskChoiceSerializer(many=True)
    appraisal = AppraisalSerializer(allow_null=True)
    covers = CoverSerializer(many=True)
    near_duplicates = serializers.ListField(child=serializers.CharField(), help_text="The names of up to 20.")
    history = EventSerializer(many=True)
    photo = PhotoSerializer()
    annotations = AnnotationSerializer(many=True)
    suggestion = SuggestionSerializer(allow_null=True)


class ImagesSerializer(Serializer):
    images = serializers.ListField(child=IdField(), max_length=100_000)


class TaggingSerializer(ImagesSerializer):
    name = serializers.CharField(max_length=50)
    remove = serializers.BooleanField(default=False)


class CountSerializer(Serializer):
    count = serializers.IntegerField()


class ImagesView(APIView):
    @extend_schema(
        summary="Images, newest first (admin)",
        parameters=[GalleryQuerySerializer],
        responses=page_serializer(CardSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(GalleryQuerySerializer, request)
        return Response(page(gallery.photos(project, asked), request, gallery.cards))


class ImageView(APIView):
    @extend_schema(
        summary="An image with its labels, blurs and history (admin)",
        responses=ImageDetailSerializer,
    )
    def get(self, request: Request, image_id: int) -> Response:
        image = Image.objects.get(pk=image_id)
        require(request, image.project_id, Role.ADMIN)
        return Response(history.detail(image))


class TagView(APIView):
    @extend_schema(
        summary="Tag images, or untag them (admin)", request=TaggingSerializer, responses=CountSerializer
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = body(TaggingSerializer, request)
        return Response({"count": images.tag(project=project, image_ids=asked.pop("images"), **asked)})


class EraseView(APIView):
    @extend_schema(
        summary="Erase photos and their labels for good (admin)",
        request=ImagesSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        image_ids = body(ImagesSerializer, request)["images"]
        return Response({"count": erasure.erase(project=project, by=caller(request), image_ids=image_ids)})
