from pathlib import PurePath

from rest_framework import serializers

from annotation.images.models import Image
from annotation.rest.bodies import Shape


def address(image: Image, copy: str) -> str:
    """Browsers keep what they fetch from here, so the address changes when the served copy does."""
    return f"/api/photos/{image.key}/{copy}?v={PurePath(str(image.served or image.key)).stem[:12]}"


class PhotoSerializer(Shape):
    key = serializers.CharField()
    url = serializers.SerializerMethodField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()

    def get_url(self, image: Image) -> str:
        return address(image, "file")
