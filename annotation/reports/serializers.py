from rest_framework import serializers

from annotation.costs.models import Activity
from annotation.images.models import Privacy, Split
from annotation.images.serializers import PhotoSerializer
from annotation.labeling.models import ChunkState, Kind, Purpose, Reason, Route
from annotation.labeling.serializers import LabelsSerializer, LineSerializer, PointsField
from annotation.projects.models import Pause
from annotation.reports.gallery import STAGES, STANDINGS
from annotation.reports.history import EVENTS
from annotation.rest.bodies import IdField, PageQuerySerializer, Shape
from annotation.review.models import CheckState, Queue


class TaskQueueSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    tasks = serializers.IntegerField()
    rework = serializers.IntegerField(help_text="Of those, your own returned work.")


class ReviewsSerializer(Shape):
    queue = serializers.ChoiceField(Queue.choices)
    items = serializers.IntegerField()


class WaitingSerializer(Shape):
    queues = TaskQueueSerializer(many=True)
    reviews = ReviewsSerializer(many=True, help_text="Empty for annotators.")
    paused = serializers.BooleanField()
    paused_for = serializers.ChoiceField(
        Pause.values, allow_blank=True, help_text="Why the caller gets no work."
    )
    may_contribute = serializers.BooleanField()
    out_of_budget = serializers.BooleanField()


class StageSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    to_label = serializers.IntegerField()
    rework = serializers.IntegerField()
    in_review = serializers.IntegerField()
    accepted = serializers.IntegerField()


class SplitsSerializer(Shape):
    train = serializers.IntegerField()
    val = serializers.IntegerField()
    test = serializers.IntegerField()


class ProgressSerializer(Shape):
    images = serializers.IntegerField()
    blurring = serializers.IntegerField(help_text="Images that wait to be blurred.")
    tags = serializers.ListField(child=serializers.CharField())
    untouched = serializers.IntegerField(help_text="Images with no label and no task.")
    untouched_for_weak = serializers.IntegerField(help_text="Of those, the ones outside val and test.")
    promotable = serializers.IntegerField(help_text="Images with a weak label and no full label or task.")
    confirmable = serializers.IntegerField(
        help_text="Of those, the ones with matches that nobody has confirmed."
    )
    flagged = serializers.IntegerField(
        help_text="Of those, the ones with a keyword that the model can't find."
    )
    splits = SplitsSerializer()
    stages = StageSerializer(many=True)


class GalleryQuerySerializer(PageQuerySerializer):
    stage = serializers.ChoiceField(STAGES, required=False)
    kind = serializers.ChoiceField(Kind.choices, required=False, help_text="Of its label or task.")
    person = IdField(required=False, help_text="Somebody who labelled or added it.")
    split = serializers.ChoiceField(Split.choices, required=False)
    tag = serializers.CharField(max_length=50, required=False)
    text = serializers.CharField(
        max_length=200, required=False, help_text="Part of its name, or of an accepted line."
    )


class CardSerializer(Shape):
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


class AnnotationSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.choices)
    round = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Null if imported.")
    purpose = serializers.ChoiceField(Purpose.choices)
    correction = serializers.BooleanField(help_text="A reviewer's, of an earlier one.")
    accepted = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    labels = LabelsSerializer()


class SuggestionSerializer(Shape):
    model_version = serializers.IntegerField(allow_null=True, help_text="0 is pretrained; null is imported.")
    matches = LineSerializer(many=True, help_text="Boxes found for the weak label's keywords.")
    readings = LineSerializer(many=True)


class CoverSerializer(Shape):
    id = serializers.CharField()
    kind = serializers.ChoiceField(["face", "plate"])
    points = PointsField()
    by = serializers.CharField(allow_null=True, help_text="Null if a detector found it.")


class EventSerializer(Shape):
    what = serializers.ChoiceField(EVENTS)
    at = serializers.DateTimeField()
    who = serializers.CharField(allow_null=True)
    kind = serializers.ChoiceField(Kind.choices, allow_null=True)
    purpose = serializers.ChoiceField(Purpose.choices, help_text="Of the task that was labelled or skipped.")
    note = serializers.CharField()


class TaskChoiceSerializer(Shape):
    """Why a task was chosen. Both are blank for one that an admin made and no model has ordered."""

    kind = serializers.ChoiceField(Kind.choices)
    route = serializers.ChoiceField(Route.choices, allow_blank=True)
    reason = serializers.ChoiceField(Reason.choices, allow_blank=True)


class AppraisalSerializer(Shape):
    model_version = serializers.IntegerField()
    boxes = serializers.IntegerField()
    faint = serializers.IntegerField()
    undetected = serializers.FloatField(help_text="About how many lines the model fails to find.")
    unread = serializers.FloatField(help_text="About how many it misreads.")


class ImageDetailSerializer(CardSerializer):
    choices = TaskChoiceSerializer(many=True)
    appraisal = AppraisalSerializer(allow_null=True)
    covers = CoverSerializer(many=True)
    near_duplicates = serializers.ListField(child=serializers.CharField(), help_text="The names of up to 20.")
    history = EventSerializer(many=True)
    photo = PhotoSerializer()
    annotations = AnnotationSerializer(many=True)
    suggestion = SuggestionSerializer(allow_null=True)


class StatisticsRowSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    split = serializers.ChoiceField(Split.choices, allow_null=True)
    images = serializers.IntegerField()
    horizontal = serializers.IntegerField()
    vertical = serializers.IntegerField()
    curved = serializers.IntegerField()
    illegible = serializers.IntegerField()
    characters = serializers.IntegerField(help_text="Letters and digits.")
    chinese = serializers.IntegerField()


class FrequencySerializer(Shape):
    character = serializers.CharField()
    count = serializers.IntegerField()


class StatisticsSerializer(Shape):
    rows = StatisticsRowSerializer(many=True)
    images = serializers.IntegerField(help_text="One with both kinds of label is in two rows, and once here.")
    distinct = serializers.IntegerField()
    rare = serializers.IntegerField(help_text="Characters that occur fewer than five times.")
    frequencies = FrequencySerializer(
        many=True, help_text="All, the most frequent first, with case and width folded."
    )


class HoursRowSerializer(Shape):
    username = serializers.CharField()
    activity = serializers.ChoiceField(Activity.choices)
    seconds = serializers.FloatField()
    items = serializers.IntegerField(
        help_text="Accepted labels, gold tasks and second opinions, or verdicts."
    )
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)


class HoursSerializer(Shape):
    currency = serializers.CharField()
    seconds = serializers.FloatField()
    cost = serializers.DecimalField(max_digits=16, decimal_places=2)
    adjustments = serializers.DecimalField(max_digits=16, decimal_places=2, help_text="Part of the cost.")
    rows = HoursRowSerializer(many=True)


class RoundSerializer(Shape):
    round = serializers.IntegerField()
    state = serializers.ChoiceField(CheckState.choices)
    sample_percent = serializers.IntegerField()
    units = serializers.IntegerField()
    wrong = serializers.IntegerField()
    accuracy_low = serializers.FloatField(
        help_text="The 95% interval of the share that is right in the chunk."
    )
    accuracy_high = serializers.FloatField()
    seconds = serializers.FloatField(allow_null=True, help_text="Labelling and review. Null for reviewers.")
    cost = serializers.DecimalField(max_digits=16, decimal_places=2, allow_null=True)


class ChunkSerializer(Shape):
    id = serializers.IntegerField()
    annotator = serializers.CharField(allow_null=True, help_text="Null if imported.")
    kind = serializers.ChoiceField(Kind.choices)
    state = serializers.ChoiceField(ChunkState.choices)
    size = serializers.IntegerField()
    last_work_at = serializers.DateTimeField()
    rounds = RoundSerializer(many=True)


class OwnWorkSerializer(Shape):
    kind = serializers.ChoiceField(Kind.choices)
    accepted = serializers.IntegerField()
    in_review = serializers.IntegerField()
    returned = serializers.IntegerField()


class OwnAdjustmentSerializer(Shape):
    day = serializers.DateField()
    amount = serializers.DecimalField(max_digits=16, decimal_places=2)
    reason = serializers.CharField()


class RecordSerializer(Shape):
    adjustments = OwnAdjustmentSerializer(many=True, help_text="The latest 50.")
    work = OwnWorkSerializer(many=True)
    units = serializers.IntegerField(help_text="Your lines and keywords in finished spot-checks.")
    wrong = serializers.IntegerField()
    seconds = serializers.FloatField()
    earnings = serializers.DecimalField(max_digits=16, decimal_places=2)
    currency = serializers.CharField()


class LateWorkSerializer(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    saved_at = serializers.DateTimeField()
    photo = PhotoSerializer()
    labels = LabelsSerializer()
