"""Every line of a project: searching and checking them, their crops, and editing one in place."""

from pathlib import PurePath
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.models import User
from annotation.api.framework.access import require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body, query
from annotation.api.labels import ValuesField, sign_field
from annotation.images import visibility
from annotation.images.models import Split
from annotation.labeling import current
from annotation.labeling.labels import MAX_TEXT
from annotation.labeling.models import DRAWN_KINDS, Annotation, Kind, Purpose
from annotation.learning import live_reader
from annotation.lines import crops, index
from annotation.lines.search import CHECKS, SORTS, LineSearch, Place
from annotation.projects.models import Project, Role
from annotation.reports import lines
from annotation.workflows import editing
from mlcore.text_search import SearchMode

STATES = [state.value for state in current.LabelState]
MODES = [mode.value for mode in SearchMode]


def _bound(help_text: str = "") -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**16 - 1, required=False, help_text=help_text)


class LabelKindSerializer(Serializer):
    kind = serializers.ChoiceField(
        DRAWN_KINDS, default=Kind.FULL.value, help_text="A weak label has keywords."
    )


class LineFilterSerializer(LabelKindSerializer):
    text = serializers.CharField(max_length=200, required=False, allow_blank=True, trim_whitespace=False)
    mode = serializers.ChoiceField(
        MODES,
        default=SearchMode.FOLDED.value,
        help_text="Folded ignores case, width, script form and punctuation.",
    )
    person = serializers.IntegerField(
        min_value=0, max_value=2**53, required=False, help_text="Its annotator; 0 for imported labels."
    )
    chunk = IdField(required=False)
    split = serializers.ChoiceField(Split.choices, required=False)
    state = serializers.ChoiceField(STATES, required=False)
    tag = serializers.CharField(max_length=50, required=False)
    photo = serializers.RegexField(r"^[0-9a-f]{1,24}$", required=False, help_text="Its key, or its short id.")
    check = serializers.ChoiceField(CHECKS, required=False, help_text="One that the line fails.")
    illegible = serializers.BooleanField(allow_null=True, default=None)
    field = serializers.CharField(max_length=100, required=False, help_text="The id of a field of lines.")
    value = serializers.CharField(
        max_length=100, required=False, help_text="Of `field`, as the field counts name it. Without it, none."
    )
    min_length, max_length = _bound("In characters."), _bound()
    min_height, max_height = _bound("In pixels."), _bound()
    min_disagreement, max_disagreement = _bound("Of the model, from 0 to 100."), _bound()


class LineQuerySerializer(LineFilterSerializer):
    sort = serializers.ChoiceField(
        [sign + name for name in SORTS for sign in ("", "-")],
        default="-photo",
        help_text="With -, highest first.",
    )
    after = serializers.RegexField(
        r"^[0-9]{1,19}$", required=False, help_text="The `next` of the page before."
    )
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=60)


class PlacedLineSerializer(Serializer):
    annotation = serializers.IntegerField(help_text="The id of its label.")
    line = serializers.IntegerField(help_text="Its index in that.")
    image = serializers.IntegerField()
    photo = serializers.CharField(help_text="The photo's key.")
    path = serializers.CharField(allow_null=True, help_text="Where the photo came from. Null for reviewers.")
    crop = serializers.CharField()
    text = serializers.CharField(allow_blank=True)
    illegible = serializers.BooleanField()
    fields = ValuesField()  # type: ignore[assignment]
    sign = serializers.IntegerField(allow_null=True)
    marks = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="The start and end of each match, in Unicode characters.",
    )


class FoundLineSerializer(PlacedLineSerializer):
    state = serializers.ChoiceField(STATES)
    author = serializers.CharField(allow_null=True, help_text="Null if imported.")
    chunk = serializers.IntegerField(allow_null=True)
    split = serializers.ChoiceField(Split.choices, allow_null=True)
    height = serializers.IntegerField()
    checks = serializers.ListField(child=serializers.ChoiceField(CHECKS), help_text="Those that it fails.")
    disagreement = serializers.IntegerField()
    reading = serializers.CharField(allow_null=True, help_text="The model's, where it disagrees.")
    usual = serializers.CharField(allow_null=True, help_text="With `check=spelling`, the usual spelling.")


class FoundLinesSerializer(Serializer):
    count = serializers.IntegerField()
    photos = serializers.IntegerField()
    unindexed = serializers.IntegerField(help_text="Labels that the search can't reach yet. Ask again.")
    results = FoundLineSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class CheckCountSerializer(Serializer):
    check = serializers.ChoiceField(CHECKS)
    count = serializers.IntegerField()


class AuthorSerializer(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()


class LineChecksSerializer(Serializer):
    checks = CheckCountSerializer(many=True)
    authors = AuthorSerializer(many=True, help_text="The people to filter by.")
    unindexed = serializers.IntegerField()


class LineChangeSerializer(Serializer):
    text = serializers.CharField(max_length=MAX_TEXT, allow_blank=True, required=False)
    illegible = serializers.BooleanField(required=False)
    fields = ValuesField(required=False, help_text="Those that change; an empty text clears one.")  # type: ignore[assignment]
    sign = sign_field()
    overwrite = serializers.BooleanField(required=False, help_text="Even if somebody has changed the line.")


class Reviewing(NamedTuple):
    is_admin: bool
    hidden: set[int]
    """The images whose labels the caller must not see."""


def require_reviewer(request: Request, project_id: int) -> Reviewing:
    is_admin = require(request, project_id, Role.REVIEWER) == Role.ADMIN
    return Reviewing(is_admin, set() if is_admin else current.hidden_from(project_id, caller(request)))


def _label_with_line(request: Request, label_id: int, position: int) -> Annotation:
    label = Annotation.objects.select_related("image", "task").get(pk=label_id, kind__in=dict(DRAWN_KINDS))
    hidden = label.image_id in require_reviewer(request, label.image.project_id).hidden
    if hidden or position >= len(label.labels) or (label.task and label.task.purpose != Purpose.REGULAR):
        raise Http404
    return label


class LinesView(APIView):
    @extend_schema(
        summary="Search the lines of all current labels (reviewer)",
        parameters=[LineQuerySerializer],
        responses=FoundLinesSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        (is_admin, hidden), asked = require_reviewer(request, project_id), query(LineQuerySerializer, request)
        search = LineSearch(Project.objects.get(pk=project_id), asked, hidden)
        return Response(lines.page(search, asked, with_paths=is_admin))


class LineChecksView(APIView):
    @extend_schema(
        summary="Count the lines that fail each check (reviewer)",
        parameters=[LabelKindSerializer],
        responses=LineChecksSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        hidden, asked = require_reviewer(request, project_id).hidden, query(LabelKindSerializer, request)
        search = LineSearch(Project.objects.get(pk=project_id), asked, hidden)
        authors = User.objects.filter(pk__in=index.indexed(search.project, search.kind).values("author"))
        return Response(
            {
                "checks": [{"check": name, "count": count} for name, count in search.check_counts().items()],
                "authors": list(authors.order_by("username").values("id", "username")),
                "unindexed": search.unindexed,
            }
        )


class LineView(APIView):
    @extend_schema(
        summary="Change one line's text, flag, fields or sign, as a revision (reviewer)",
        description="The label may have been edited since, as long as this line has not.",
        request=LineChangeSerializer,
        responses=FoundLineSerializer,
    )
    def patch(self, request: Request, label_id: int, position: int) -> Response:
        seen = _label_with_line(request, label_id, position)
        changes, project = body(LineChangeSerializer, request), seen.image.project
        overwrite = changes.pop("overwrite", False)
        label, at = editing.change_line(
            seen=seen, position=position, changes=changes, by=caller(request), overwrite=overwrite
        )
        place, states = Place(label.annotation.pk, at), {label.annotation.pk: label.state}
        return Response(
            lines.rows(project, [place], states, with_paths=require_reviewer(request, project.pk).is_admin)[0]
        )


class LineCropView(APIView):
    @extend_schema(
        summary="One line's pixels, straightened (reviewer)",
        responses={(200, "image/jpeg"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, label_id: int, position: int) -> HttpResponse:
        label = _label_with_line(request, label_id, position)
        path = visibility.served_path(label.image)
        etag = quote_etag(PurePath(path).stem)
        response = get_conditional_response(request, etag=etag) or HttpResponse(
            crops.picture(live_reader.pixels(path), label.labels[position]), content_type="image/jpeg"
        )
        response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
        return response
