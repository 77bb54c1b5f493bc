"""The gallery: a project's images, and one image's labels and history."""

from typing import Any

from django.utils.translation import gettext as _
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
from annotation.api.labels import (
    DescribedSerializer,
    LabelsSerializer,
    LineSerializer,
    PointsField,
    ValuesField,
)
from annotation.api.photos import PhotoSerializer
from annotation.images import services as images
from annotation.images.models import Image, Privacy, Split
from annotation.labeling.models import Change, Kind, Purpose, Reason, Route
from annotation.projects.models import Role
from annotation.reports import gallery, history
from annotation.reports.gallery import STAGES, STANDINGS
from annotation.reports.history import EVENTS
from annotation.workflows import erasure

NEWEST_FIRST = "-added"


class GalleryFilterSerializer(Serializer):
    stage = serializers.ChoiceField(STAGES, required=False)
    kind = serializers.ChoiceField(Kind.choices, required=False, help_text="Of its label or task.")
    person = IdField(required=False, help_text="Somebody who labelled, edited or added it.")
    split = serializers.ChoiceField(Split.choices, required=False)
    tag = serializers.CharField(max_length=50, required=False)
    text = serializers.CharField(
        max_length=200, required=False, help_text="Part of its path or of an accepted line, or its short id."
    )
    column = serializers.CharField(max_length=100, required=False, help_text="One that it has a value in.")
    value = serializers.CharField(max_length=500, required=False, help_text="That value.")
    value_from = serializers.CharField(max_length=500, required=False, help_text="In the order of text.")
    value_to = serializers.CharField(max_length=500, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() & {"value", "value_from", "value_to"} and "column" not in attrs:
            raise serializers.ValidationError(_("Give the column that the value is in."))
        return attrs


class GalleryQuerySerializer(GalleryFilterSerializer, PageQuerySerializer):
    sort = serializers.RegexField(
        rf"^-?({'|'.join(gallery.SORTS)}|{gallery.COLUMN}.{{1,100}})$",
        default=NEWEST_FIRST,
        help_text="added, path, lines, accepted or column:NAME. With -, highest first.",
    )


class CardSerializer(Serializer):
    id = serializers.IntegerField()
    key = serializers.CharField(help_text="Its first eight characters are the photo's short id.")
    name = serializers.CharField()
    path = serializers.CharField(help_text="Where it came from.")
    columns = serializers.DictField(child=serializers.CharField())
    added_at = serializers.DateTimeField()
    lines = serializers.IntegerField(allow_null=True, help_text="In its full label, or else its weak one.")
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


class ChangedLineSerializer(DescribedSerializer):
    text = serializers.CharField(allow_blank=True)
    illegible = serializers.BooleanField()
    points = PointsField(allow_null=True, help_text="Of a keyword, its mask.")


class LineDifferenceSerializer(Serializer):
    before = ChangedLineSerializer(allow_null=True, help_text="Null if the line was added.")
    after = ChangedLineSerializer(allow_null=True, help_text="Null if it was deleted.")


class AnnotationSerializer(Serializer):
    id = serializers.IntegerField()
    earlier_photo_fields = ValuesField(allow_null=True, help_text="Null unless it changed them.")
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Of an edit, its editor. Null if imported.")
    purpose = serializers.ChoiceField(Purpose.choices)
    correction = serializers.BooleanField(help_text="A reviewer's, of an earlier one.")
    change = serializers.ChoiceField(
        Change.choices, allow_null=True, help_text="If it is an edit, what kind."
    )
    accepted = serializers.BooleanField()
    current = serializers.BooleanField(help_text="It is the one of its kind that an edit would start from.")
    differences = LineDifferenceSerializer(many=True, help_text="From the annotation before it, if any.")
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
    annotation = serializers.IntegerField(allow_null=True, help_text="The one that it made.")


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
    project = serializers.IntegerField()
    choices = TaskChoiceSerializer(many=True)
    appraisal = AppraisalSerializer(allow_null=True)
    covers = CoverSerializer(many=True)
    near_duplicates = serializers.ListField(child=serializers.CharField(), help_text="The paths of up to 20.")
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
        summary="Images, by default the newest first (admin)",
        parameters=[GalleryQuerySerializer],
        responses=page_serializer(CardSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(GalleryQuerySerializer, request)
        found = gallery.photos(project, asked)
        if asked["sort"] == NEWEST_FIRST:
            return Response(page(found, request, gallery.cards))
        start = asked.get("before", 0)
        rows = list(gallery.in_order(found, asked["sort"])[start : (end := start + asked["limit"]) + 1])
        return Response(
            {
                "results": gallery.cards(rows[: asked["limit"]]),
                "next": end if len(rows) > asked["limit"] else None,
            }
        )


class ImageCountView(APIView):
    @extend_schema(
        summary="Count the images that match (admin)",
        parameters=[GalleryFilterSerializer],
        responses=CountSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response({"count": gallery.photos(project, query(GalleryFilterSerializer, request)).count()})


class ImageIdsView(APIView):
    @extend_schema(
        summary="The ids of all images that match, for a bulk action (admin)",
        parameters=[GalleryFilterSerializer],
        responses=ImagesSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        found = gallery.photos(
            project_for(request, project_id, Role.ADMIN), query(GalleryFilterSerializer, request)
        )
        return Response({"images": list(found.order_by("pk").values_list("pk", flat=True))})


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
