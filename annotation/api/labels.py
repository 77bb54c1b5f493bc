"""Labels and faults as the API carries them."""

import math
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.api.framework.bodies import Serializer
from annotation.labeling.labels import MAX_LABELS, MAX_TEXT, is_storable
from annotation.review.models import FaultKind
from mlcore.fields.definitions import MAX_CHOICES, MAX_FIELDS, MAX_NAME, MAX_SIGN, MAX_VALUE
from mlcore.geometry import MAX_POINTS
from mlcore.regions import Points, Value, as_points

_PAIR = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
_TEXT = {"type": "string"}
LINE_STATUSES = ("suggested", "matched", "confirmed", "edited")
MAX_ALTERNATIVES = 100


def _is_point(pair: Any) -> bool:
    return (
        isinstance(pair, list)
        and len(pair) == 2
        and all(type(value) in (int, float) and math.isfinite(value) for value in pair)
    )


@extend_schema_field({"type": "array", "items": _PAIR, "minItems": 3, "maxItems": MAX_POINTS})
class PointsField(serializers.Field[Points, Any, Any, Any]):
    least = 3

    def to_internal_value(self, data: Any) -> Points:
        if isinstance(data, list) and self.least <= len(data) <= MAX_POINTS and all(map(_is_point, data)):
            return as_points(data)
        raise serializers.ValidationError(
            _("Expected %(least)d to %(most)d points, each two numbers as [x, y].")
            % {"least": self.least, "most": MAX_POINTS}
        )

    def to_representation(self, value: Points) -> Any:
        return value


@extend_schema_field({"type": "array", "items": _PAIR, "minItems": 1, "maxItems": MAX_POINTS})
class PathField(PointsField):
    least = 1


class DoubtSerializer(Serializer):
    index = serializers.IntegerField(min_value=0, max_value=MAX_TEXT, help_text="In Unicode characters.")
    alternatives = serializers.CharField(
        allow_blank=True,
        max_length=20,
        trim_whitespace=False,
        help_text="One character each, the likeliest first.",
    )


@extend_schema_field({"oneOf": [_TEXT, {"type": "boolean"}, {"type": "array", "items": _TEXT}]})
class ValueField(serializers.Field[Value, Any, Any, Any]):
    """A choice's id, a list of them, true or false, or a text. `FieldSet` checks it against its field."""

    def to_internal_value(self, data: Any) -> Value:
        if isinstance(data, bool):
            return data
        text = serializers.CharField(allow_blank=True, max_length=MAX_VALUE)
        several = (
            serializers.ListField(child=text, max_length=MAX_CHOICES) if isinstance(data, list) else None
        )
        return cast(Value, (several or text).run_validation(data))

    def to_representation(self, value: Value) -> Value:
        return value


class ValuesField(serializers.DictField):
    """Values by the id of their field."""

    child = ValueField()

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (len(data) > MAX_FIELDS or not all(map(is_storable, data))):
            raise serializers.ValidationError(_("Expected values by the ids of the project's fields."))
        return super().to_internal_value(data)


def sign_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1,
        max_value=MAX_SIGN,
        required=False,
        allow_null=True,
        help_text="A number that the lines of one sign share.",
    )


class DescribedSerializer(Serializer):
    fields = ValuesField(required=False)  # type: ignore[assignment]
    sign = sign_field()
    suggested = serializers.ListField(
        child=serializers.CharField(max_length=2 * MAX_NAME),
        max_length=MAX_FIELDS + 1,
        required=False,
        help_text='The ids of the fields, and "sign", that no person has decided. Only drafts keep them.',
    )


class LineSerializer(DescribedSerializer):
    points = PointsField(help_text="Pixels of the upright image, clockwise from the text's top left.")
    text = serializers.CharField(allow_blank=True, max_length=MAX_TEXT, default="")
    illegible = serializers.BooleanField(default=False)
    status = serializers.ChoiceField(
        LINE_STATUSES, required=False, help_text="Where the line stands in the editor. Only drafts keep it."
    )
    score = serializers.FloatField(required=False, help_text="The model's confidence in a suggested line.")
    other_form = serializers.BooleanField(
        required=False, help_text="The model reads the keyword in another case, width or script form."
    )
    read_better = serializers.BooleanField(
        required=False, help_text="A match in whose place the model's own reading is offered."
    )
    doubts = serializers.ListField(child=DoubtSerializer(), max_length=MAX_TEXT, required=False)
    alternatives = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=MAX_TEXT),
        max_length=MAX_ALTERNATIVES,
        required=False,
        help_text="Other readings of the whole line, the likeliest first. Only drafts keep them.",
    )


class KeywordSerializer(Serializer):
    text = serializers.CharField(allow_blank=True, max_length=MAX_TEXT)
    mask = PointsField(allow_null=True, required=False, help_text="A rough polygon around the keyword.")
    boxes = serializers.ListField(
        child=PointsField(), required=False, help_text="Confirmed in a confirm task; ignored in a submit."
    )


class BoxSerializer(Serializer):
    """A box that the model found for a keyword. Of an answer, only `right` is read."""

    points = PointsField(required=False)
    text = serializers.CharField(required=False, max_length=MAX_TEXT)
    other_form = serializers.BooleanField(
        required=False, help_text="The model reads the keyword in another case, width or script form."
    )
    right = serializers.BooleanField()


class LabelsSerializer(Serializer):
    """`lines` if full, `keywords` if weak, `boxes` if confirm. An empty list says that there is no text."""

    lines = serializers.ListField(child=LineSerializer(), max_length=MAX_LABELS, required=False)
    keywords = serializers.ListField(child=KeywordSerializer(), max_length=MAX_LABELS, required=False)
    boxes = serializers.ListField(child=BoxSerializer(), max_length=MAX_LABELS, required=False)
    photo_fields = ValuesField(required=False, help_text="Of a full label.")
    suggestion = serializers.CharField(
        max_length=24, required=False, allow_null=True, help_text="The suggestion that the work began from."
    )


class SentBackSerializer(Serializer):
    by = serializers.CharField()
    remark = serializers.CharField(allow_blank=True)


class CorrectionSerializer(Serializer):
    """What changes in the line. An empty one deletes an extra line, or turns a confirm task's answer."""

    points = PointsField(required=False, allow_null=True)
    text = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    illegible = serializers.BooleanField(required=False)
    fields = ValuesField(required=False, help_text="All its values.")  # type: ignore[assignment]
    sign = sign_field()


class FaultSerializer(Serializer):
    kind = serializers.ChoiceField(FaultKind.choices)
    line = serializers.IntegerField(
        min_value=0,
        allow_null=True,
        default=None,
        help_text="Index in the label; null for a missed line or the photo.",
    )
    points = PointsField(allow_null=True, default=None, help_text="Where a missed line is.")
    remark = serializers.CharField(max_length=500, allow_blank=True, default="")
    correction = CorrectionSerializer(allow_null=True, default=None, help_text="Null leaves it to rework.")
