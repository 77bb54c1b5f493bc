from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from annotation.glyphs.models import Font
from annotation.images.serializers import PhotoSerializer
from annotation.labeling.serializers import PathField, PointsField
from annotation.rest.bodies import IdField, Shape

MAX_STROKES = 100
MAX_COORDINATE = 10**6


class DrawingSerializer(Shape):
    box = PointsField(required=False, help_text="Around one character, clockwise from its top left.")
    strokes = serializers.ListField(
        child=PathField(),
        required=False,
        min_length=1,
        max_length=MAX_STROKES,
        help_text="A sketch, on any scale.",
    )

    def validate_strokes(self, strokes: list[Any]) -> list[Any]:
        if any(abs(value) > MAX_COORDINATE for stroke in strokes for point in stroke for value in point):
            raise serializers.ValidationError(_("A coordinate is beyond a million."))
        return strokes


class LookupSerializer(DrawingSerializer):
    """With neither `box` nor `strokes`, it only sees that the index is there."""

    any_rotation = serializers.BooleanField(default=False, help_text="The character may be turned any way.")


class CandidateSerializer(Shape):
    text = serializers.CharField()
    by_shape = serializers.BooleanField()
    by_model = serializers.BooleanField()


class CandidatesSerializer(Shape):
    candidates = CandidateSerializer(many=True, help_text="The likeliest first; none if no shape was found.")


class ShapeSearchSerializer(DrawingSerializer):
    character = serializers.CharField(required=False, max_length=1, help_text="Its shape in a plain font.")
    image = IdField(required=False, help_text="The one that `box` is in.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() not in ({"character"}, {"strokes"}, {"image", "box"}):
            raise serializers.ValidationError(_('Give "character", or "strokes", or "image" and "box".'))
        return attrs


class ShapeMatchSerializer(Shape):
    image = serializers.IntegerField()
    name = serializers.CharField()
    photo = PhotoSerializer()
    points = PointsField()
    line = serializers.CharField(help_text="The text of the line that it stands in.")
    distance = serializers.FloatField()


class TypingSerializer(Shape):
    typed = serializers.CharField()
    matches = ShapeMatchSerializer(many=True)


class FontSerializer(serializers.ModelSerializer[Font]):
    class Meta:
        model = Font
        fields = ["id", "name", "characters"]


class NewFontSerializer(Shape):
    file = serializers.FileField()


class GlyphsSerializer(Shape):
    fonts = FontSerializer(many=True, help_text="Those that were added.")
    entries = serializers.IntegerField(allow_null=True, help_text="Of the index; null until it is built.")
    unlettered = serializers.IntegerField(help_text="Accepted full labels that a search doesn't reach yet.")
