"""Covers: the parts of a photo that are blurred, and the blurring. This module loads no model."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import cv2
import numpy as np
import shapely
from PIL import Image, JpegImagePlugin

from mlcore.geometry import shapes
from mlcore.photos import Pixels, opened
from mlcore.privacy.numbers import is_plate
from mlcore.regions import Points, as_points

__all__ = ["Cover", "blurred", "blurred_copy", "hidden", "is_plate"]

CELLS = 3
"""Whatever its size, all that remains of a cover is this many by this many mean colours."""
COLOUR_STEP = 16
"""The means are rounded to it, since exact ones would let a plate be found by trying every number."""
CHARACTER_SHARE = 0.5
LINE_SHARE = 0.3
"""A line is unreadable when it has lost this much of one character's square, or this much of itself."""


@dataclass(frozen=True, slots=True)
class Cover:
    kind: Literal["face", "plate"]
    points: Points
    """A polygon in pixels of the upright photo."""

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "points": [list(point) for point in as_points(self.points)]}

    @classmethod
    def from_json(cls, cover: dict[str, Any]) -> Self:
        return cls(cover["kind"], as_points(cover["points"]))


def blurred(pixels: Pixels, covers: Sequence[Cover]) -> Pixels:
    """A copy of the pixels in which each cover is a smooth patch of a few colours."""
    result = pixels.copy()
    for cover in covers:
        _blur(result, cover.points)
    return result


def blurred_copy(clean: bytes, covers: Sequence[Cover]) -> bytes:
    """An upright JPEG or PNG with the covers blurred, in the same format and with no metadata."""
    if not covers:
        return clean
    with opened(clean) as image:
        options: dict[str, Any] = {"compress_level": 2}
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            # With its own tables and in its own colour space, a block is mostly encoded as it was before.
            image.draft("YCbCr", None)
            options = {"qtables": image.quantization, "subsampling": JpegImagePlugin.get_sampling(image)}
        pixels = blurred(np.asarray(image), covers)
        encoded = io.BytesIO()
        result = Image.frombytes(image.mode, image.size, pixels.data)
        result.save(encoded, image.format, icc_profile=image.info.get("icc_profile"), **options)
        return encoded.getvalue()


def hidden(polygons: Sequence[Points], covers: Sequence[Cover]) -> list[bool]:
    """For each text line, whether the covers make it unreadable, wholly or in part."""
    lines = shapes(polygons)
    lost = shapely.area(shapely.intersection(lines, shapely.union_all(shapes([c.points for c in covers]))))
    areas, halfway_round = shapely.area(lines), shapely.length(lines) / 2
    # The shorter side of the rectangle with the same area and perimeter, which suits curved lines too.
    thickness = (halfway_round - np.sqrt(np.maximum(halfway_round**2 - 4 * areas, 0))) / 2
    enough = np.minimum(CHARACTER_SHARE * thickness**2, LINE_SHARE * areas)
    return [bool(each) for each in (lost > 0) & (lost >= enough)]


def _blur(pixels: Pixels, points: Points) -> None:
    size = pixels.shape[1::-1]
    left, top = np.clip(np.floor(np.min(points, axis=0)), 0, size).astype(int)
    right, bottom = np.clip(np.ceil(np.max(points, axis=0)), 0, size).astype(int)
    part = pixels[top:bottom, left:right]
    if not part.size:
        return
    means = cv2.resize(part, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    colours = ((means.astype(int) + COLOUR_STEP // 2) // COLOUR_STEP * COLOUR_STEP).clip(0, 255)
    patch = cv2.resize(colours.astype(np.uint8), part.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    rows, columns = np.ogrid[top:bottom, left:right]
    inside = shapely.intersects_xy(shapes([points])[0], columns + 0.5, rows + 0.5)
    part[inside] = patch[inside]
