from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.images.models import Image
from annotation.images.serializers import PhotoSerializer
from annotation.labeling.labels import MAX_LABELS, MAX_TEXT
from annotation.labeling.models import Kind
from annotation.labeling.serializers import LabelsSerializer, LineSerializer, PathField, PointsField
from annotation.labeling.services.leases import SLOTS
from annotation.rest.bodies import IdField, PageQuerySerializer, Shape
from annotation.review.models import CheckState, DisputeState, FaultKind, Queue

MAX_MOMENTS = 20_000
MAX_SECONDS_AGO = 365 * 86_400


class ActivitySerializer(Shape):
    activity = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=MAX_SECONDS_AGO),
        max_length=MAX_MOMENTS,
        required=False,
        help_text="When the person gave input, in seconds before this request. Gaps of up to 60 s count.",
    )


class DraftSerializer(LabelsSerializer):
    writer = serializers.CharField(max_length=40, required=False, help_text="An id that the editor makes up.")
    base_revision = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="Of the draft that the editor opened with, or 0. Without it, any draft is overwritten.",
    )


class DraftVersionSerializer(Shape):
    revision = serializers.IntegerField()
    writer = serializers.CharField(allow_blank=True)


class SubmissionSerializer(DraftSerializer, ActivitySerializer):
    """`lines` if full, `keywords` if weak, `boxes` if confirm. An empty list says that there is no text."""


class SkipSerializer(ActivitySerializer):
    reason = serializers.CharField(max_length=200, allow_blank=True, default="")


class CorrectionSerializer(Shape):
    """What changes in the line. An empty one deletes an extra line, or turns a confirm task's answer."""

    points = PointsField(required=False, allow_null=True)
    text = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    illegible = serializers.BooleanField(required=False)


class FaultSerializer(Shape):
    kind = serializers.ChoiceField(FaultKind.choices)
    line = serializers.IntegerField(
        min_value=0, allow_null=True, default=None, help_text="Index in the label; null for a missed line."
    )
    points = PointsField(allow_null=True, default=None, help_text="Where a missed line is.")
    remark = serializers.CharField(max_length=500, allow_blank=True, default="")
    correction = CorrectionSerializer(allow_null=True, default=None, help_text="Null leaves it to rework.")


class ClaimSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    count = serializers.IntegerField(
        min_value=1,
        max_value=max(SLOTS.values()),
        default=1,
        help_text="You get at most 2, or 20 confirm tasks.",
    )


class AssignmentSerializer(Shape):
    lease = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    expires_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    began_from = serializers.ChoiceField(["draft", "rework", "suggestion", "nothing"])
    labels = LabelsSerializer(help_text="What the editor opens with.")
    draft = DraftVersionSerializer(allow_null=True, help_text="Of `labels`, if they are a draft.")
    hints = serializers.ListField(child=serializers.CharField(), help_text="The image's accepted keywords.")
    returned = LabelsSerializer(allow_null=True, help_text="In rework, the label that `faults` refer to.")
    faults = FaultSerializer(many=True)


class AssignmentsSerializer(Shape):
    assignments = AssignmentSerializer(many=True)
    held_by_others = serializers.IntegerField(help_text="With no assignment: tasks that may yet come free.")


class ReceiptSerializer(Shape):
    annotation = serializers.IntegerField()


class ReviewItemSerializer(Shape):
    id = serializers.IntegerField()
    chunk = serializers.IntegerField(allow_null=True, help_text="Null outside the sample.")
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    done = serializers.IntegerField(
        help_text="Images of this check that have a verdict; 0 outside the sample."
    )
    total = serializers.IntegerField(help_text="Images of this check; outside the sample, those that wait.")
    photo = PhotoSerializer()
    labels = LabelsSerializer()
    line = serializers.IntegerField(allow_null=True, help_text="The one line that is suspicious.")
    proposals = FaultSerializer(many=True, help_text="The faults that the model or the second person sees.")
    earlier_labels = LabelsSerializer(allow_null=True, help_text="In rework, the label that was sent back.")
    earlier_faults = FaultSerializer(many=True, help_text="Those that were found in `earlier_labels`.")


class ReviewQueueSerializer(Shape):
    queue = serializers.ChoiceField(Queue.choices, default=Queue.SAMPLE.value)


class ReviewClaimSerializer(Shape):
    item = ReviewItemSerializer(allow_null=True)
    held_by_others = serializers.IntegerField()


class VerdictSerializer(ActivitySerializer):
    faults = serializers.ListField(
        child=FaultSerializer(), max_length=MAX_LABELS, help_text="Empty if all is right."
    )


class CheckSerializer(Shape):
    chunk = serializers.IntegerField(source="chunk_id")
    round = serializers.IntegerField()
    state = serializers.ChoiceField(CheckState.choices)
    sample_percent = serializers.IntegerField()
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()


class RulingSerializer(Shape):
    spot_check = CheckSerializer(allow_null=True, help_text="As it now stands; null outside the sample.")


class DisputeSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    reason = serializers.CharField(max_length=500)
    state = serializers.ChoiceField(DisputeState.choices, read_only=True)
    answer = serializers.CharField(read_only=True)


class FeedbackQuerySerializer(PageQuerySerializer):
    state = serializers.ChoiceField(DisputeState.choices, required=False)


class FeedbackSerializer(Shape):
    """A fault, with the label that it was found in."""

    id = serializers.IntegerField()
    fault = FaultSerializer()
    kind = serializers.ChoiceField(Kind.choices)
    annotator = serializers.CharField()
    reviewer = serializers.CharField(allow_null=True, help_text="Only admins are told.")
    found_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    labels = LabelsSerializer()
    dispute = DisputeSerializer(allow_null=True)


class DecisionSerializer(Shape):
    overturn = serializers.BooleanField(help_text="True if the annotator was right.")
    answer = serializers.CharField(max_length=500, allow_blank=True, default="")


class ImagesSerializer(Shape):
    images = serializers.ListField(child=IdField(), max_length=100_000)


class ChoiceSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    images = serializers.ListField(child=IdField(), max_length=100_000, required=False)
    count = serializers.IntegerField(
        min_value=1, max_value=10**9, required=False, help_text="Choose this many at random."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("images" in attrs) == ("count" in attrs):
            raise serializers.ValidationError(_('Give either "images" or "count".'))
        return attrs


class NewTasksSerializer(ChoiceSerializer):
    promote = serializers.BooleanField(
        default=False, help_text="Choose among images with a weak label, not among untouched ones."
    )


class RetirementSerializer(ImagesSerializer):
    kind = serializers.ChoiceField(Kind.choices)


class TaggingSerializer(ImagesSerializer):
    name = serializers.CharField(max_length=50)
    remove = serializers.BooleanField(default=False)


class CountSerializer(Shape):
    count = serializers.IntegerField()


class PointingSerializer(Shape):
    box = PointsField(required=False, help_text="A polygon around a line.")
    stroke = PathField(required=False, help_text="Points along a line, or one point on it.")


class ReadingSerializer(Shape):
    line = LineSerializer(allow_null=True, help_text="Null if the model reads nothing there.")


class WindowSerializer(Shape):
    x = serializers.IntegerField(min_value=0)
    y = serializers.IntegerField(min_value=0)
    width = serializers.IntegerField(min_value=1)
    height = serializers.IntegerField(min_value=1)


class NewCoverSerializer(Shape):
    kind = serializers.ChoiceField(["face", "plate"], default="face")
    points = PointsField()


class OwnCoverSerializer(Shape):
    id = serializers.CharField()
    kind = serializers.ChoiceField(["face", "plate"])
    points = PointsField()


class CurrentPhotoSerializer(PhotoSerializer):
    own_covers = serializers.SerializerMethodField(help_text="The caller's blurs that they may still undo.")

    @extend_schema_field(OwnCoverSerializer(many=True))
    def get_own_covers(self, _image: Image) -> Any:
        return OwnCoverSerializer(self.context["own_covers"], many=True).data
