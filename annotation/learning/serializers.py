import math
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from annotation.images.serializers import PhotoSerializer
from annotation.labeling.models import Kind
from annotation.labeling.serializers import PointsField
from annotation.learning import services
from annotation.learning.models import ModelVersion
from annotation.rest.bodies import PageQuerySerializer, Shape
from mlcore.metrics import OUTCOMES
from mlcore.networks import NETWORKS, PRESETS


class ScoresSerializer(Shape):
    detection_precision = serializers.FloatField()
    detection_recall = serializers.FloatField()
    detection_f = serializers.FloatField()
    end_to_end_precision = serializers.FloatField()
    end_to_end_recall = serializers.FloatField()
    end_to_end_f = serializers.FloatField()
    aed = serializers.FloatField()
    one_minus_ned = serializers.FloatField()
    images = serializers.IntegerField()


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    active = serializers.BooleanField()
    val_scores = ScoresSerializer()
    test_scores = ScoresSerializer(allow_null=True)
    rival_scores = ScoresSerializer()
    val_prefilled = serializers.IntegerField(
        help_text="Val labels that began as a model's suggestions. Any flatter the val scores."
    )
    test_prefilled = serializers.IntegerField()

    class Meta:
        model = ModelVersion
        exclude = ["id", "project", "folder"]
        read_only_fields = ["preset", "weights_of", "match_recall", "match_precision"]


class TrainingSerializer(Shape):
    minutes = serializers.FloatField(
        min_value=services.MIN_MINUTES, max_value=services.MAX_MINUTES, default=10
    )
    network = serializers.ChoiceField(NETWORKS, default=NETWORKS[0])
    unreviewed = serializers.BooleanField(
        default=False, help_text="Also learn from labels that await review."
    )
    fresh = serializers.BooleanField(default=False, help_text="Go on from no earlier version.")
    steps = serializers.IntegerField(
        min_value=services.MIN_STEPS,
        max_value=services.MAX_STEPS,
        required=False,
        help_text="Make so many steps, however many minutes they take.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=services.MAX_SEED, required=False)
    preset = serializers.ChoiceField(
        PRESETS["csvt"],
        required=False,
        help_text="By default that of the model to go on from; else paper with a GPU, and small without.",
    )
    pretraining = serializers.FloatField(
        min_value=0,
        max_value=services.MAX_PRETRAINING,
        required=False,
        help_text="The share for generated signs: by default 0.6 of a first run, and none of a later one.",
    )
    words = serializers.FileField(required=False, help_text="A text file for generated signs to draw on.")

    def validate_words(self, file: IO[bytes]) -> str:
        return services.word_list(file)


class HoursField(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=services.MAX_HOURS, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(hours := super().to_internal_value(data)):
            self.fail("invalid")
        return hours


def _tasks() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=10**9, required=False)


class SelectionSerializer(Shape):
    """For each kind a count of tasks; or hours, without rework and review, and the most tasks for them."""

    full_count = _tasks()
    weak_count = _tasks()
    confirm_count = _tasks()
    full_hours = HoursField(required=False)
    weak_hours = HoursField(required=False)
    confirm_hours = HoursField(required=False)
    full_most = _tasks()
    weak_most = _tasks()
    confirm_most = _tasks()
    seed = serializers.IntegerField(min_value=0, max_value=services.MAX_SEED, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if any(
            f"{kind}_count" in attrs and attrs.keys() & {f"{kind}_hours", f"{kind}_most"} for kind in Kind
        ):
            raise serializers.ValidationError(_("Give a count or hours for a kind of task, not both."))
        if not any(attrs.get(f"{kind}_{unit}") for kind in Kind for unit in ("count", "hours")):
            raise serializers.ValidationError(_("Give a count or some hours for at least one kind of task."))
        return attrs


class MistakesQuerySerializer(PageQuerySerializer):
    limit = serializers.IntegerField(
        min_value=1, max_value=12, default=4, help_text="Each is read on request."
    )


class OutcomeSerializer(Shape):
    outcome = serializers.ChoiceField(OUTCOMES)
    points = PointsField()
    truth = serializers.CharField(allow_null=True)
    reading = serializers.CharField(allow_null=True)


class MistakesSerializer(Shape):
    name = serializers.CharField()
    photo = PhotoSerializer()
    lines = OutcomeSerializer(many=True)
