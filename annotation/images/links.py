"""The links by which pages and scripts fetch a photo."""

from pathlib import PurePath
from typing import Any

from annotation.images.models import Image


def photo_url(image: Image, copy: str) -> str:
    """The URL of its "file" or its "thumbnail". It changes when the blurs do, so that a page can tell."""
    return f"/api/photos/{image.key}/{copy}?v={PurePath(str(image.served or image.key)).stem[:12]}"


def photo_link(image: Image) -> dict[str, Any]:
    """Return the photo as API responses give it: its key, its URL and its size."""
    return {"key": image.key, "url": photo_url(image, "file"), "width": image.width, "height": image.height}
